"""The host's end of the pipes to a bubblewrap sandbox's supervisor, which many requests share at once."""

import itertools
import json
import struct
from contextlib import suppress
from typing import Any

import anyio
from anyio.abc import Process

from tieout.errors import TieoutError

_LENGTHS = struct.Struct("!II")
Reply = tuple[Any, bytes]


class Line:
    """No task could own a reader for the sample's whole life, so whoever is waiting reads for everyone."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self._numbers = itertools.count(1)
        self._sending = anyio.Lock()
        self._reading: anyio.Event | None = None
        self._received = bytearray()
        self._awaited: dict[int, Reply | None] = {}

    async def ask(self, operation: str, body: bytes, arguments: dict[str, Any]) -> Reply:
        number = next(self._numbers)
        self._awaited[number] = None
        try:
            await self.send(_message(number, operation, body, arguments))
            while (reply := self._awaited[number]) is None:
                await (self._reading.wait() if self._reading else self._read())
            return reply
        finally:
            if self._awaited.pop(number) is None:
                await self.send(_message(number, "cancel", b"", {}))

    async def send(self, message: bytes) -> None:
        assert self.process.stdin
        # Half a message would garble the rest. If the jail has died, reading the reply says why.
        gone = (anyio.BrokenResourceError, anyio.ClosedResourceError, ConnectionError)
        with anyio.CancelScope(shield=True), suppress(*gone):
            async with self._sending:
                await self.process.stdin.send(message)

    async def _read(self) -> None:
        self._reading = reading = anyio.Event()
        try:
            await self._fill(_LENGTHS.size)
            header_length, body_length = _LENGTHS.unpack_from(self._received)
            start = _LENGTHS.size + header_length
            await self._fill(end := start + body_length)
            header = json.loads(self._received[_LENGTHS.size : start])
            if header["id"] in self._awaited:
                self._awaited[header["id"]] = header, bytes(self._received[start:end])
            del self._received[:end]
        finally:
            self._reading = None
            reading.set()

    async def _fill(self, length: int) -> None:
        assert self.process.stdout and self.process.stderr
        while len(self._received) < length:
            try:
                self._received += await self.process.stdout.receive(2**20)
            except anyio.EndOfStream:
                said = b"".join([chunk async for chunk in self.process.stderr]).decode(errors="replace")
                raise TieoutError(f"The bubblewrap sandbox ended early. {said[-500:]}".strip()) from None


def _message(number: int, operation: str, body: bytes, arguments: dict[str, Any]) -> bytes:
    header = json.dumps({"id": number, "operation": operation, "arguments": arguments}).encode()
    return _LENGTHS.pack(len(header), len(body)) + header + body
