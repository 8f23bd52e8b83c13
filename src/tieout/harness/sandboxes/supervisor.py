"""Process 1 of a bubblewrap sandbox: it runs commands, moves files and keeps the caps.

It is sent to a bare Python, so it imports only the standard library, and little of that, to start quickly.
The kernel lets no process in the sandbox signal it, and ends them all when it exits, which it does as soon
as its input closes. It needs no new process to read a file, so the workbook can be taken out of a sandbox
that the agent has exhausted.

A message is two lengths, a JSON header and a body.
"""

# ruff: noqa: PTH101, PTH103, PTH109, PTH120, PTH123, PTH208
import ctypes
import json
import os
import resource
import select
import signal
import stat
import struct
import sys
import time

LENGTHS = struct.Struct("!II")
WATCH_SECONDS = 0.2
CHUNK = 1 << 20
PR_SET_DUMPABLE = 4
PAGE = resource.getpagesize()
Reply = tuple[dict[str, object], bytes]


class Supervisor:
    def __init__(self, memory: int, processes: int) -> None:
        self.memory = memory
        self.home = os.getcwd()
        self.watched = time.monotonic()
        self.out_of_memory = False
        ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)  # hides our memory and our pipes in /proc
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for kind, cap in ((resource.RLIMIT_NPROC, processes), (resource.RLIMIT_CORE, 0)):
            resource.setrlimit(kind, (cap, cap))

    def serve(self) -> None:
        operations = {"exec": self.execute, "read": self.read, "write": self.write, "take": self.take}
        while True:
            while not select.select([0], [], [], WATCH_SECONDS)[0]:
                self.watch()
                self.reap()
            header_length, body_length = LENGTHS.unpack(receive(LENGTHS.size))
            request, body = json.loads(receive(header_length)), receive(body_length)
            try:
                reply, body = operations[request["operation"]](body, **request["arguments"])  # type: ignore[operator]
            except OSError as error:
                reply, body = {"errno": error.errno}, b""
            header = json.dumps({"id": request["id"], **reply}).encode()
            sys.stdout.buffer.writelines([LENGTHS.pack(len(header), len(body)), header, body])
            sys.stdout.buffer.flush()

    def read(self, _: bytes, path: str, limit: int) -> Reply:
        with open(path, "rb", opener=without_waiting) as file:
            return {}, file.read(limit + 1) or b""

    def write(self, body: bytes, path: str) -> Reply:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "wb", opener=without_waiting) as file:
            file.write(body)
        return {}, b""

    def take(self, _: bytes, path: str, limit: int) -> Reply:
        """Stop the agent's processes, then read the file if it is an ordinary one."""
        kill(-1)
        os.chmod(self.home, 0o755)
        if not stat.S_ISREG(os.lstat(path).st_mode):
            return {"irregular": True}, b""
        os.chmod(path, 0o644)
        return self.read(b"", path, limit)

    def execute(
        self, body: bytes, command: list[str], cwd: str, env: dict[str, str], timeout: int | None, limit: int
    ) -> Reply:
        (child_in, feed), (out, child_out), (err, child_err) = os.pipe(), os.pipe(), os.pipe()
        ours, output = {feed, out, err}, {out: bytearray(), err: bytearray()}
        try:
            pid = self.spawn(command, cwd, env, (child_in, child_out, child_err))
            ended = os.pidfd_open(pid)
            ours.add(ended)
            os.set_blocking(feed, False)
            unsent, unread = memoryview(body), [out, err]
            deadline = time.monotonic() + (timeout or float("inf"))
            while True:
                feeding = [feed] if feed in ours else []
                ready, writable, _ = select.select([0, ended, *unread], feeding, [], WATCH_SECONDS)
                if writable and not (unsent := send(feed, unsent)):
                    ours.remove(feed)
                    os.close(feed)
                for pipe in set(ready) & set(unread):
                    if chunk := os.read(pipe, CHUNK):
                        output[pipe] += chunk
                        del output[pipe][:-limit]
                    else:
                        unread.remove(pipe)
                # A new request means that this one was cancelled.
                if ended in ready or 0 in ready or time.monotonic() > deadline:
                    break
                self.watch(running=pid)
            if ended not in ready:
                kill(-pid)
            status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        finally:
            for descriptor in ours:
                os.close(descriptor)
        self.reap()
        out_of_memory, self.out_of_memory = self.out_of_memory, False
        reply: dict[str, object] = {
            "status": status if status >= 0 else 128 - status,
            "timed_out": ended not in ready,
            "out_of_memory": out_of_memory,
            "stdout": len(output[out]),
        }
        return reply, bytes(output[out] + output[err])

    def spawn(self, command: list[str], cwd: str, env: dict[str, str], pipes: tuple[int, int, int]) -> int:
        try:
            if cwd:
                os.chdir(cwd)
            pid = os.posix_spawnp(
                command[0],
                command,
                {**os.environ, **env},
                file_actions=[(os.POSIX_SPAWN_DUP2, pipe, number) for number, pipe in enumerate(pipes)],
                setsid=True,
                setsigdef=[signal.SIGPIPE, signal.SIGXFSZ],
            )
        finally:
            for pipe in pipes:
                os.close(pipe)
            if cwd:
                os.chdir(self.home)
        return pid

    def watch(self, running: int = 0) -> None:
        """Kill the largest process while together they hold more memory than the cap."""
        if time.monotonic() - self.watched < WATCH_SECONDS / 2:
            return
        self.watched = time.monotonic()
        pids = [int(name) for name in os.listdir("/proc") if name.isdecimal() and name != "1"]
        sizes = sorted((resident(pid), pid) for pid in pids)
        while sum(size for size, _ in sizes) > self.memory:
            kill(sizes.pop()[1])
            self.out_of_memory = True
        for pid in set(pids) - {running}:
            self.reap(pid)

    def reap(self, pid: int = -1) -> None:
        """Orphans count against the process cap until they are waited for."""
        try:
            while os.waitpid(pid, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return


def without_waiting(path: str, flags: int) -> int:
    """Opening a named pipe would otherwise block."""
    return os.open(path, flags | os.O_NONBLOCK, 0o644)


def resident(pid: int) -> int:
    try:
        with open(f"/proc/{pid}/statm") as file:
            return int(file.read().split()[1]) * PAGE
    except (OSError, IndexError):
        return 0


def kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except ProcessLookupError:
        return


def send(pipe: int, unsent: memoryview) -> memoryview:
    try:
        return unsent[os.write(pipe, unsent[:CHUNK]) :]
    except BrokenPipeError:
        return unsent[:0]


def receive(length: int) -> bytes:
    received = bytearray()
    while len(received) < length:
        chunk = os.read(0, min(CHUNK, length - len(received)))
        if not chunk:
            os._exit(0)
        received += chunk
    return bytes(received)


# Anywhere else, killing every other process would kill the user's.
if __name__ == "__main__" and os.getpid() == 1:
    Supervisor(int(sys.argv[1]), int(sys.argv[2])).serve()
