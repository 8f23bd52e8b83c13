"""The sandbox's image, and the files that tell Docker and Kubernetes how to run it."""

import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import docker
import yaml
from docker.errors import DockerException, ImageNotFound
from filelock import FileLock

from tieout.errors import TieoutError
from tieout.harness.sandboxes import tools

_ENGINE, _COMPOSE = (24, 0, 6), (2, 21, 0)
"""The oldest that Inspect accepts."""


def tag() -> str:
    recipe = [
        (tools.FOLDER / name).read_text("utf-8") for name in ("Dockerfile", "programs.txt", "tools.txt")
    ]
    return f"tieout-sandbox:{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"


def docker_problem() -> str | None:
    """Why Docker cannot be used here, and the cure."""
    if not shutil.which("docker"):
        return "Docker is not installed"
    try:
        with closing(docker.from_env(timeout=10)) as client:
            engine = client.version()["Version"]
    except (DockerException, OSError):
        return "no Docker engine answers (start it, or set DOCKER_HOST)"
    if _numbers(engine) < _ENGINE:
        return f"Docker Engine {engine} is too old (24.0.6 or later is needed)"
    compose = subprocess.run(["docker", "compose", "version"], capture_output=True, text=True, check=False)
    if compose.returncode or _numbers(compose.stdout) < _COMPOSE:
        return "Docker Compose 2.21 or later is not installed"
    return None


def k8s_problem() -> str | None:
    if not importlib.util.find_spec("k8s_sandbox"):
        return "the Kubernetes provider is not installed (pip install 'tieout[k8s]')"
    if not shutil.which("helm"):
        return "Helm is not installed"
    if not os.environ.get("TIEOUT_IMAGE"):
        return "TIEOUT_IMAGE names no image (`tieout sandbox build --push REPOSITORY` makes one)"
    return None


def build(say: Callable[[str], None], *, again: bool = False) -> str:
    """Build the image unless the engine has it, and return its tag."""
    tools.cache().mkdir(parents=True, exist_ok=True)
    with FileLock(tools.cache() / "image.lock"), closing(docker.from_env(timeout=3600)) as client:
        try:
            client.images.get(tag())
        except ImageNotFound:
            again = True
        if again:
            say(f"Building {tag()}, which takes a few minutes.")
            for event in client.api.build(path=str(tools.FOLDER), tag=tag(), rm=True, decode=True):
                if "error" in event:
                    raise TieoutError(f"The sandbox's image did not build: {event['error'].strip()}")
                if event.get("stream", "").startswith("Step"):
                    say(event["stream"].strip()[:100])
    return tag()


def push(repository: str) -> str:
    """Push the built image for a cluster to pull, and return its name there."""
    version = tag().partition(":")[2]
    with closing(docker.from_env(timeout=3600)) as client:
        client.api.tag(tag(), repository, version)
        for event in client.api.push(repository, version, stream=True, decode=True):
            if "error" in event:
                raise TieoutError(f"The push failed: {event['error'].strip()}. Check `docker login`.")
    return f"{repository}:{version}"


def configuration(name: str, image: str) -> Path:
    """A copy of `compose.yaml` or `values.yaml` that names the image. It is kept for a resume."""
    settings = yaml.safe_load((tools.FOLDER / name).read_bytes())
    settings["services"]["default"]["image"] = image
    text = yaml.safe_dump(settings, sort_keys=False)
    path = tools.cache() / hashlib.sha256(text.encode()).hexdigest()[:12] / name
    if not path.is_file() or path.read_bytes() != text.encode():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(text.encode())
        partial.replace(path)
    return path


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", text)[:3])
