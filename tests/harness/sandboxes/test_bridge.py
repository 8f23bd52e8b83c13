"""A command-line agent, installed as inspect_swe installs one, that reaches the model by Inspect's bridge."""

import socket

from inspect_ai.agent import agent, sandbox_agent_bridge
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.util import sandbox

from tests.harness import shop

PROGRAM = """\
#!/usr/bin/env python3
import json, sys, time, urllib.request

asked = json.dumps({"model": "inspect", "messages": [{"role": "user", "content": "What now?"}]}).encode()
url = f"http://127.0.0.1:{sys.argv[1]}/v1/chat/completions"
request = urllib.request.Request(url, asked, {"content-type": "application/json"})
for _ in range(300):  # the bridge does not wait for its proxy to listen
    try:
        reply = urllib.request.urlopen(request)
        break
    except urllib.error.URLError:
        time.sleep(0.1)
open("workpaper.xlsx", "wb").write(bytes.fromhex(json.load(reply)["choices"][0]["message"]["content"]))
"""
PATH = "/var/tmp/.agents/auditor"


@agent
def command_line():
    async def run(state):
        async with sandbox_agent_bridge(state) as bridge:
            await sandbox().write_file(PATH, PROGRAM)
            assert (await sandbox().exec(["bash", "-c", f"chmod +x {PATH}"], user="root")).success
            done = await sandbox().exec([PATH, str(bridge.port)], timeout=120)
            assert done.success, done.stderr
            return bridge.state

    return run


def test_a_bridged_agent_is_scored_on_what_it_saves(content, right, isolated, tmp_path, monkeypatch):
    connections = []

    def refuse(_, address):
        connections.append(address)
        raise OSError("The bridge is to need no network.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    reply = ModelOutput.from_content("mockllm/model", right.hex())
    reply.usage = ModelUsage(input_tokens=3, output_tokens=5, total_tokens=8)
    model = get_model("mockllm/model", custom_outputs=[reply])
    log = shop.run(content, tmp_path, model=model, arguments=isolated, solver=command_line())
    assert log.status == "success", log.samples[0].error
    (score,) = log.samples[0].scores.values()
    assert score.value["strict"] == 1
    assert log.stats.model_usage["mockllm/model"].total_tokens == 8 and not connections
