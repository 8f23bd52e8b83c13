"""The review page, served on loopback to this machine's browser and to no other site open in it."""

import json
import mimetypes
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from pydantic import ValidationError

from tieout.errors import InputError, TieoutError
from tieout.reports import pages
from tieout.reports.decisions import Decision
from tieout.reports.graded_work import GradedWork

_MOST_BYTES = 64 * 1024
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_BYTES = "application/octet-stream"
_TYPES = {".csv": "text/plain; charset=utf-8", ".txt": "text/plain; charset=utf-8"}


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, work: GradedWork, port: int) -> None:
        self.work, self.detail = work, lru_cache(32)(work.detail)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(
                f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
            ) from None

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 60

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        # A link from elsewhere may open the page, which holds no data of its own.
        if not self._is_ours(from_anywhere=not path):
            return
        try:
            found = self._find(path)
        except (TieoutError, OSError) as error:
            return self._refuse(HTTPStatus.CONFLICT, str(error))
        if found is None:
            return self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        self._send(*found, framed=path.startswith("documents/"))

    def _find(self, path: str) -> tuple[bytes, str] | None:
        """The body and its type. No address depends on an earlier request, so a restart breaks none."""
        work = self.server.work
        if not path:
            return pages.review_page(served=True).encode(), "text/html; charset=utf-8"
        if path in ("index.json", "decisions.json"):
            return _as_json(work.index() if path == "index.json" else work.decisions())
        parts = re.fullmatch(r"(\w+)/(\w+)(.*)", path)
        match parts.groups() if parts else ():
            case "attempts", name, ".json" if name in work.attempts:
                return _as_json(self.server.detail(name)[0])
            case "attempts", name, rest if name in work.attempts and rest.endswith(".xlsx"):
                workbook = self.server.detail(name)[1]
                return (workbook, _BYTES) if workbook else None
            case "binders", name, ".json" if binder := work.binder(name):
                return _as_json(binder.listing())
            case "texts", name, ".json" if binder := work.binder(name):
                return _as_json(binder.texts)
            case "documents", name, _ if (binder := work.binder(name)) and (
                document := binder.read(path)
            ) is not None:
                kind = _TYPES.get(path[path.rindex(".") :].lower()) or mimetypes.guess_type(path)[0]
                return document, kind or _BYTES
        return None

    def do_POST(self) -> None:
        if not self._is_ours():
            return
        length, work = self.headers.get("Content-Length", ""), self.server.work
        # A form on another site cannot send JSON, and a script there must ask first, and gets no answer.
        if self.path != "/decisions.json" or self.headers.get_content_type() != "application/json":
            return self._refuse(HTTPStatus.BAD_REQUEST, "Decisions are posted as JSON to /decisions.json.")
        if not length.isdecimal() or int(length) > _MOST_BYTES:
            return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The decision is too long.")
        try:
            decision = Decision.model_validate_json(self.rfile.read(int(length)))
        except ValidationError as error:
            first = error.errors()[0]
            return self._refuse(HTTPStatus.BAD_REQUEST, " ".join([*map(str, first["loc"]), first["msg"]]))
        if decision.attempt not in work.attempts or decision.is_stale(work.attempts[decision.attempt][1]):
            return self._refuse(
                HTTPStatus.CONFLICT, "The grade has changed since it was shown. Look at it again."
            )
        try:
            work.register.add([decision.model_copy(update={"at": datetime.now(UTC)})])
        except OSError as error:
            return self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"It could not be written: {error}")
        self._send(*_as_json(work.decisions()))

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line each."""

    def _is_ours(self, from_anywhere: bool = False) -> bool:
        """The Host header stops a site whose name has been pointed at loopback; the others, any site."""
        host = self.headers.get("Host", "")
        local = re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host)
        same_origin = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        same_site = self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if local and same_origin and (same_site or from_anywhere):
            return True
        self._refuse(HTTPStatus.FORBIDDEN, f"Open {self.server.address} itself.")
        return False

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(why.encode(), "text/plain; charset=utf-8", status)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK, framed: bool = False) -> None:
        self.send_response(status)
        policy = "frame-ancestors 'self'" if framed else "frame-ancestors 'none'"
        own = {"Content-Security-Policy": policy, "Content-Type": kind, "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):  # the reader has moved on
            self.wfile.write(body)


def _as_json(value: object) -> tuple[bytes, str]:
    return json.dumps(value, separators=(",", ":")).encode(), "application/json"
