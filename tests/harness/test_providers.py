"""The real SDKs against a server on loopback that has a bad night."""

import base64
import json
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.harness import shop
from tieout.harness.cost import Prices, agent_usage
from tieout.harness.record import read_summary

DAY = datetime(2025, 12, 1, tzinfo=UTC)


def anthropic_events(number, arguments):
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5"}
    usage = {"input_tokens": 1000, "output_tokens": 100, "cache_read_input_tokens": 2000}
    if arguments is None:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    else:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": "bash", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    stop = {"stop_reason": "tool_use" if arguments else "end_turn", "stop_sequence": None}
    whole = block | ({"input": arguments} if arguments else {"text": "Done."})
    return message | stop | {"content": [whole], "usage": usage}, [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_events(number, arguments):
    if arguments is None:
        text = {"type": "output_text", "text": "Done.", "annotations": []}
        item = {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": [text]}
    else:
        written = json.dumps(arguments) if "command" in arguments else '{"command": "ls'
        item = {"type": "function_call", "id": f"fc_{number}", "call_id": f"c{number}", "name": "bash"}
        item["arguments"] = written
    response = {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 1,
        "model": "gpt-5",
        "status": "completed",
        "output": [item | {"status": "completed"}],
        "tools": [],
        "tool_choice": "auto",
        "parallel_tool_calls": True,
        "usage": {
            "input_tokens": 3000,
            "output_tokens": 100,
            "total_tokens": 3100,
            "input_tokens_details": {"cached_tokens": 2000},
            "output_tokens_details": {"reasoning_tokens": 0},
        },
    }
    return response, [
        {"type": "response.created", "sequence_number": 0, "response": response | {"output": []}},
        {"type": "response.completed", "sequence_number": 1, "response": response},
    ]


@pytest.fixture
def server(right):
    save = f"echo {base64.b64encode(right).decode()} | base64 -d > workpaper.xlsx"
    night = [429, {"cmd": "ls"}, 500, {"command": save}, None]

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if request.get("tools") is None:  # the SDK asking what the model supports
                return self.reply(400, "application/json", json.dumps({"error": {"message": "No."}}))
            turn = night.pop(0)
            if isinstance(turn, int):
                error = {"type": "error", "error": {"type": "api_error", "message": "Try again."}}
                return self.reply(turn, "application/json", json.dumps(error))
            whole, events = (anthropic_events if "messages" in request else openai_events)(len(night), turn)
            if not request.get("stream"):
                return self.reply(200, "application/json", json.dumps(whole))
            stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            self.reply(200, "text/event-stream", stream)

        def reply(self, status, kind, body):
            self.send_response(status)
            for name, value in (("Content-Type", kind), ("Content-Length", len(body)), ("retry-after-ms", 1)):
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", night
        listening.shutdown()


@pytest.mark.parametrize(
    ("model", "dollars"),
    [
        ("anthropic/claude-sonnet-4-5", 3 * (1000 * 3 + 2000 * 0.30 + 100 * 15) / 1e6),
        ("openai/gpt-5", 3 * (1000 * 1.25 + 2000 * 0.125 + 100 * 10) / 1e6),
    ],
)
def test_a_workpaper_is_completed_through_a_429_a_500_and_a_malformed_call(
    content, tmp_path, isolated, server, monkeypatch, model, dollars
):
    address, night = server
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "not-a-key")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    log = shop.run(content, tmp_path, model, arguments=isolated, model_base_url=address, max_retries=3)

    (sample,) = log.samples
    assert not sample.error and not night
    assert sample.scores["workpaper"].value == {"strict": 1, "partial": 1}
    assert [message.error.type for message in sample.messages if getattr(message, "error", None)] == [
        "parsing"
    ]
    calls = read_summary(sample.scores["workpaper"]).calls
    assert Prices({}).cost(agent_usage(sample.summary(), None), calls, DAY) == pytest.approx(dollars)
