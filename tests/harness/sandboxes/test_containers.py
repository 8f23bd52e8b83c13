"""Docker's and Kubernetes' files, read by their own tools, and the docker SDK against a stand-in engine."""

import json
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from tieout.content import BUILT_IN
from tieout.errors import TieoutError
from tieout.harness import doctor
from tieout.harness.sandboxes import choice, containers, tools


def test_the_pins_agree_with_the_constraints_so_that_first_use_downloads_nothing():
    constraints = (BUILT_IN / "constraints.txt").read_text().lower().split()
    assert {f"{name}=={version}" for name, version in tools.packages().items()} <= set(constraints)


def test_compose_accepts_the_file_and_it_isolates():
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(compose[0]) or subprocess.run([*compose, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed")
    file = containers.configuration("compose.yaml", containers.tag())
    read = subprocess.run([*compose, "-f", file, "config"], capture_output=True, check=True)
    service = yaml.safe_load(read.stdout)["services"]["default"]
    assert (service["image"], service["network_mode"], service["user"]) == (
        containers.tag(),
        "none",
        "1000:1000",
    )
    assert service["read_only"] and service["cap_drop"] == ["ALL"]
    assert (
        service["pids_limit"] and service["mem_limit"] and all("size=" in each for each in service["tmpfs"])
    )
    assert not {"volumes", "environment", "env_file"} & service.keys()


def test_helm_renders_a_pod_with_no_way_out(monkeypatch):
    provider = pytest.importorskip("k8s_sandbox")
    if not shutil.which("helm"):
        pytest.skip("Helm is not installed")
    monkeypatch.setenv("TIEOUT_IMAGE", f"registry.invalid/{containers.tag()}")
    spec, record = choice.ready("k8s")
    chart = Path(provider.__file__).parent / "resources" / "helm" / "agent-env"
    read = subprocess.run(["helm", "template", "t", chart, "-f", spec.config.values], capture_output=True)
    assert read.returncode == 0, read.stderr
    objects = [each for each in yaml.safe_load_all(read.stdout) if each]
    (pod,) = [each["spec"]["template"]["spec"] for each in objects if each["kind"] == "StatefulSet"]
    assert pod["containers"][0]["image"] == record.tools["image"] and record.standard
    assert pod["containers"][0]["securityContext"]["readOnlyRootFilesystem"]
    assert not pod["automountServiceAccountToken"] and spec.config.default_user == "agent"
    assert all(volume.keys() & {"emptyDir", "configMap"} for volume in pod["volumes"])
    policies = json.dumps([each for each in objects if each["kind"] == "CiliumNetworkPolicy"])
    assert "egress" in policies and not re.search("toFQDNs|toCIDR|toEntities", policies)


@pytest.fixture
def engine(monkeypatch):
    state = {"version": "27.1.0", "images": set(), "build": {"stream": "Step 1/7"}, "builds": 0}

    class Engine(BaseHTTPRequestHandler):
        def do_GET(self):
            known = self.path.endswith("/version") or any(image in self.path for image in state["images"])
            found = {"Version": state["version"], "ApiVersion": "1.45", "Id": "sha256:1"}
            self.reply(200 if known else 404, found if known else {"message": "No such image"})

        def do_POST(self):
            assert b"tools.txt" in self.rfile.read(int(self.headers["Content-Length"]))
            state["builds"] += 1
            state["images"].add("tieout-sandbox")
            self.reply(200, state["build"])

        def reply(self, status, body):
            text = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(text), text))

        def log_message(self, *_):
            pass

    Engine.protocol_version = "HTTP/1.1"
    with ThreadingHTTPServer(("127.0.0.1", 0), Engine) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield state
        server.shutdown()


def test_the_image_is_built_once(engine):
    said = []
    assert containers.build(said.append) == containers.build(said.append) == containers.tag()
    assert engine["builds"] == 1 and "Step 1/7" in said


def test_a_failed_build_says_why(engine):
    engine["build"] = {"error": "no space left"}
    with pytest.raises(TieoutError, match="no space left"):
        containers.build(print)


def test_doctor_names_an_old_engine_and_shows_no_key(engine, monkeypatch, tmp_path):
    engine["version"] = "20.10.5"
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **how: name if name == "docker" else which(name, **how))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-key")
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    found = {finding.part: finding for finding in doctor.examine()}
    assert "20.10.5 is too old" in found["docker"].detail
    assert found["OPENAI_API_KEY"].ok and not found["ANTHROPIC_API_KEY"].ok
    assert "not-a-key" not in repr(found)
