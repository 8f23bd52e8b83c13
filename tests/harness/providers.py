"""Anthropic's Messages API and OpenAI's Responses API on loopback, replying from a script."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    arguments: dict | None = None
    """Of a call to bash. Without a `command`, OpenAI's is not even JSON."""
    reasoning: str | None = None
    cut: bool = False
    metered: bool = True


@dataclass(frozen=True)
class Failure:
    status: int
    code: str = "api_error"


def anthropic_events(number, reply):
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5"}
    usage = {"input_tokens": 1000, "output_tokens": 100, "cache_read_input_tokens": 2000}
    blocks = []  # each as it ends, as it starts, and what is streamed between
    if reply.reasoning:
        block = {"type": "thinking", "thinking": "", "signature": ""}
        delta = {"type": "thinking_delta", "thinking": reply.reasoning}
        blocks.append((block | {"thinking": reply.reasoning}, block, delta))
    if reply.text is not None:
        block = {"type": "text", "text": ""}
        blocks.append((block | {"text": reply.text}, block, {"type": "text_delta", "text": reply.text}))
    if reply.arguments:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": "bash", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
        blocks.append((block | {"input": reply.arguments}, block, delta))
    reason = "max_tokens" if reply.cut else "tool_use" if reply.arguments else "end_turn"
    stop = {"stop_reason": reason, "stop_sequence": None}
    events = [{"type": "message_start", "message": message | {"content": [], "usage": usage}}]
    for index, (_, block, delta) in enumerate(blocks):
        events += [
            {"type": "content_block_start", "index": index, "content_block": block},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    events += [{"type": "message_delta", "delta": stop, "usage": usage}, {"type": "message_stop"}]
    return message | stop | {"content": [whole for whole, _, _ in blocks], "usage": usage}, events


def openai_events(number, reply):
    items, status = [], "incomplete" if reply.cut else "completed"
    if reply.reasoning:
        summary = [{"type": "summary_text", "text": reply.reasoning}]
        items.append(
            {"type": "reasoning", "id": f"rs_{number}", "summary": summary, "encrypted_content": "x"}
        )
    if reply.text is not None:
        text = {"type": "output_text", "text": reply.text, "annotations": []}
        items.append({"type": "message", "id": f"msg_{number}", "role": "assistant", "content": [text]})
    if reply.arguments:
        written = json.dumps(reply.arguments) if "command" in reply.arguments else '{"command": "ls'
        call = {"type": "function_call", "id": f"fc_{number}", "call_id": f"c{number}", "name": "bash"}
        items.append(call | {"arguments": written})
    usage = {
        "input_tokens": 3000,
        "output_tokens": 100,
        "total_tokens": 3100,
        "input_tokens_details": {"cached_tokens": 2000},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    response = {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 1,
        "model": "gpt-5",
        "status": status,
        "incomplete_details": {"reason": "max_output_tokens"} if reply.cut else None,
        "output": [item | {"status": status} for item in items],
        "tools": [],
        "tool_choice": "auto",
        "parallel_tool_calls": True,
        "usage": usage if reply.metered else None,
    }
    return response, [
        {"type": "response.created", "sequence_number": 0, "response": response | {"output": []}},
        {"type": f"response.{status}", "sequence_number": 1, "response": response},
    ]


@contextmanager
def serving(script):
    """Yields its address and the requests that the script has answered."""
    requests = []

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if not request.get("tools") and "Criterion" not in json.dumps(request):
                return self.fail(Failure(400))  # the SDK is asking what the model supports
            requests.append(request)
            turn = script.pop(0) if script else Failure(400, "past_the_script")
            if isinstance(turn, Failure):
                return self.fail(turn)
            whole, events = (anthropic_events if "messages" in request else openai_events)(
                len(requests), turn
            )
            if not request.get("stream"):
                return self.reply(200, "application/json", json.dumps(whole))
            stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            self.reply(200, "text/event-stream", stream)

        def fail(self, failure):
            error = {"type": "api_error", "code": failure.code, "message": "No."}
            self.reply(failure.status, "application/json", json.dumps({"type": "error", "error": error}))

        def reply(self, status, kind, body):
            self.send_response(status)
            for name, value in (("Content-Type", kind), ("Content-Length", len(body)), ("retry-after-ms", 1)):
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", requests
        listening.shutdown()
