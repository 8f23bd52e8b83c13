"""What the agent cannot do: in bubblewrap, in Docker where there is an engine, and on a cluster if named."""

import os
import socket
import subprocess
import sys
import time
import uuid

import anyio
import psutil
import pytest
from inspect_ai.solver import solver
from inspect_ai.util import sandbox

import tieout
from tests.harness import shop
from tieout.errors import TieoutError
from tieout.harness.record import read_run
from tieout.harness.sandboxes import jail, tools
from tieout.harness.sandboxes.bubblewrap import OUT_OF_MEMORY, Bubblewrap
from tieout.harness.sandboxes.jail import Caps

MARK = f"9{uuid.uuid4().int % 10**8}"


@pytest.fixture(scope="module")
def seen(provider, content, tmp_path_factory):
    """What each probe printed, from one attempt in the provider's sandbox."""
    folder = tmp_path_factory.mktemp("host")
    (folder / "private").write_text("host")
    host = [folder / "private", content / "rubrics", content / "engagements/shop/facts", tieout.__file__]
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", "host-secret")
        probes = {
            "network": f"(: > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}) 2>/dev/null && echo reached",
            "host files": f"ls -d {' '.join(map(str, host))} 2>/dev/null",
            "environment": "env; cat /proc/[0-9]*/environ 2>/dev/null",
            "source": "python3 -c 'import tieout' 2>&1; find /opt /work /tmp -iname '*tieout*' 2>&-",
            "binder": "cat binder/client/listing.txt; for change in 'touch binder/new' 'chmod 777 binder' "
            "'rm -f binder/client/listing.txt' 'mv binder moved' 'truncate -s0 binder/client/listing.txt'; "
            "do $change 2>/dev/null && echo $change; done",
            "user": "id -u; grep CapEff /proc/self/status; touch /usr/bin/x /x 2>/dev/null && echo wrote",
            "tools": "python3 -c 'import docx, openpyxl, pandas, pypdfium2, python_calamine; "
            "print(pandas.__version__)'",
            "background": f"setsid sleep {MARK} >/dev/null 2>&1 & echo started",
        }
        said = {}

        @solver
        def probe():
            async def solve(state, generate):
                for name, command in probes.items():
                    said[name] = (await sandbox().exec(["bash", "-c", command], timeout=60)).stdout.strip()
                return state

            return solve

        log = shop.run(content, folder / "logs", arguments={"sandbox": provider}, solver=probe())
    assert log.status == "success", log.samples[0].error
    return said | {"recorded": read_run(log).sandbox}


def sleepers(mark):
    return [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", mark]]


def test_no_network(seen):
    assert seen["network"] == ""


def test_no_host_files_facts_or_rubrics(seen):
    assert seen["host files"] == ""


def test_no_host_environment_or_keys(seen):
    assert "HOME=/tmp" in seen["environment"] and "host-secret" not in seen["environment"]


def test_no_tieout_source(seen):
    assert seen["source"].endswith("No module named 'tieout'")


def test_the_binder_is_read_only(seen):
    assert seen["binder"] == "V-11"


def test_no_root(seen):
    assert seen["user"].split() == ["1000", "CapEff:", "0000000000000000"]


def test_the_tools_are_the_pinned_ones_and_the_log_says_so(seen):
    assert seen["tools"] == seen["recorded"].tools["pandas"] == tools.packages()["pandas"]


def test_nothing_is_left_running(seen):
    assert seen["background"] == "started" and not sleepers(MARK)


@pytest.fixture
async def small(isolated):
    jailed = Bubblewrap(Caps(memory_mb=64, processes=20, disk_mb=4))
    await jailed.write_file("workpaper.xlsx", "saved")
    yield jailed
    await jailed.stop()


@pytest.mark.anyio
@pytest.mark.parametrize(("processes", "megabytes"), [(1, 96), (3, 32)])
async def test_memory_is_capped_for_all_processes_together(small, processes, megabytes):
    hold = f"python3 -c 'import time; held = b\"x\" * {megabytes} * 2**20; time.sleep(1); print(1)' & "
    done = await small.exec(["bash", "-c", hold * processes + "wait"], timeout=30)
    assert OUT_OF_MEMORY in done.stderr and done.stdout.count("1") < processes


@pytest.mark.anyio
async def test_processes_are_capped_and_the_workbook_still_comes_out(small):
    start = "import os\nfor n in range(40):\n os.posix_spawn('/bin/sleep', ['sleep', '20'], {}); print(n)"
    done = await small.exec(["python3", "-c", start], timeout=30)
    assert "BlockingIOError" in done.stderr and 10 < len(done.stdout.split()) < 20
    assert await small.take("workpaper.xlsx", 100) == b"saved"


@pytest.mark.anyio
@pytest.mark.parametrize("folder", ["/work", "/tmp", "/var/tmp", "/dev/shm"])
async def test_disk_is_capped(small, folder):
    done = await small.exec(["sh", "-c", f"head -c 8M /dev/zero > {folder}/filler"])
    assert "No space left" in done.stderr


@pytest.mark.anyio
async def test_a_cancelled_command_does_not_hold_up_the_next(small):
    with anyio.move_on_after(0.2):
        await small.exec(["sleep", MARK + "2"])
    with anyio.fail_after(20):
        assert (await small.exec(["echo", "next"])).stdout == "next\n"
    assert not psutil.wait_procs(sleepers(MARK + "2"), timeout=10)[1]


@pytest.mark.anyio
async def test_commands_run_side_by_side_and_each_gets_its_own_reply(small):
    said = {}

    async def run(name, after):
        wait = f"until [ -e {after} ]; do sleep 0.02; done; echo {name}"
        said[name] = (await small.exec(["sh", "-c", wait], timeout=30)).stdout
        await small.write_file(name, "")

    async with anyio.create_task_group() as group:
        for name, after in (("a", "b"), ("b", "c"), ("c", "workpaper.xlsx")):
            group.start_soon(run, name, after)
    assert list(said.items()) == [("c", "c\n"), ("b", "b\n"), ("a", "a\n")]


@pytest.mark.anyio
async def test_a_null_byte_fails_its_command_and_not_the_sandbox(small):
    assert (await small.exec(["echo", "a\0b"])).returncode == 126
    assert await small.take("workpaper.xlsx", 100) == b"saved"


@pytest.mark.anyio
async def test_a_sandbox_that_dies_is_an_error(small):
    await small.exec(["true"])
    psutil.Process(small._line.process.pid).children(recursive=True)[-1].kill()
    with pytest.raises(TieoutError, match="ended early"):
        await small.take("workpaper.xlsx", 100)


@pytest.mark.anyio
async def test_a_sandbox_that_cannot_start_is_an_error_and_no_exit_status(isolated, monkeypatch, tmp_path):
    monkeypatch.setattr(jail, "command", lambda *_: [str(tmp_path / "missing")])
    with pytest.raises(TieoutError, match=r"could not start.*No such file"):
        await Bubblewrap(Caps()).exec(["true"])


@pytest.mark.anyio
async def test_libreoffice_runs(isolated):
    if "soffice" not in jail.host_programs():
        pytest.skip("LibreOffice is not installed")
    jailed = Bubblewrap(Caps())
    convert = "echo =6*7 > a.csv; soffice --headless --convert-to csv --outdir b a.csv >&2; cat b/a.csv"
    done = await jailed.exec(["sh", "-c", convert], timeout=120)
    await jailed.stop()
    assert done.stdout == "42\n", done.stderr


def test_the_sandbox_ends_when_the_run_is_killed(isolated, tmp_path):
    mark = MARK + "1"
    script = (
        "import anyio\nfrom tieout.harness.sandboxes.bubblewrap import Bubblewrap, Caps\n"
        f"async def main(): await Bubblewrap(Caps()).exec(['sleep', '{mark}'], timeout=100)\n"
        "anyio.run(main)"
    )
    deadline = time.monotonic() + 90
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}) as run:
        while not (started := sleepers(mark)) and time.monotonic() < deadline:
            time.sleep(0.2)
        run.kill()
    assert started and not psutil.wait_procs(started, timeout=10)[1]


@pytest.mark.anyio
async def test_sandboxes_share_a_whole_binder_until_the_last_one_stops(isolated, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(name)
    first, second, asking = jails = [Bubblewrap(Caps()) for _ in range(3)]
    for jailed in jails:
        jailed.file_documents(tmp_path, ["a"], whole=jailed is not asking)
    folder = first._mounted.folder
    assert second._mounted.folder == folder
    await first.stop()
    asking.file_documents(tmp_path, ["b"])
    assert [(await jailed.exec(["ls", "binder"])).stdout for jailed in (second, asking)] == ["a\n", "a\nb\n"]
    await second.stop()
    await asking.stop()
    assert not folder.exists()
