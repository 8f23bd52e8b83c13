"""Process 1 of a bubblewrap sandbox: it runs commands, moves files and keeps the caps.

It is sent to a bare Python, so it imports only the standard library, and little of that, to start quickly.
The kernel lets no process in the sandbox signal it, and ends them all when it exits, which it does as soon
as its input closes. It needs no new process to read a file, so the workbook can be taken out of a sandbox
that the agent has exhausted.

A message is two lengths, a JSON header and a body. Commands run side by side, as Inspect's agent bridge
polls the sandbox while the agent's program runs, so replies come in any order.
"""

# ruff: noqa: PTH101, PTH103, PTH109, PTH120, PTH123, PTH208
import ctypes
import errno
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


class Command:
    """A running command: what it has yet to be sent, and the last `limit` bytes of each of its outputs."""

    def __init__(
        self, body: bytes, command: list[str], cwd: str, env: dict[str, str], timeout: int | None, limit: int
    ) -> None:
        (child_in, self.feed), (self.out, child_out), (self.err, child_err) = os.pipe(), os.pipe(), os.pipe()
        self.awaited = {self.feed: select.POLLOUT, self.out: select.POLLIN, self.err: select.POLLIN}
        try:
            self.pid = spawn(command, cwd, env, (child_in, child_out, child_err))
            self.awaited[os.pidfd_open(self.pid)] = select.POLLIN
        except (OSError, ValueError):
            self.close(*self.awaited)
            raise
        self.unsent, self.limit = memoryview(body), limit
        self.output = {self.out: bytearray(), self.err: bytearray()}
        self.deadline = time.monotonic() + (timeout or float("inf"))
        self.timed_out = self.out_of_memory = False
        for pipe in (self.feed, self.out, self.err):
            os.set_blocking(pipe, False)

    def attend(self, ready: set[int]) -> None:
        for pipe in ready & self.awaited.keys():
            if pipe in self.output:
                self.collect(pipe)
            elif pipe == self.feed:
                self.unsent = self.unsent[send(pipe, self.unsent) :]
                if not self.unsent:
                    self.close(pipe)

    def collect(self, pipe: int) -> None:
        try:
            chunk = os.read(pipe, CHUNK)
        except BlockingIOError:
            return
        self.output[pipe] += chunk
        del self.output[pipe][: -self.limit]
        if not chunk:
            self.close(pipe)

    def finish(self, status: int) -> Reply:
        """What it left in the background may hold its pipes open, and is not waited for."""
        self.attend({self.out, self.err})
        self.close(*self.awaited)
        reply: dict[str, object] = {
            "status": status if status >= 0 else 128 - status,
            "timed_out": self.timed_out,
            "out_of_memory": self.out_of_memory,
            "stdout": len(self.output[self.out]),
        }
        return reply, bytes(self.output[self.out] + self.output[self.err])

    def close(self, *descriptors: int) -> None:
        for descriptor in descriptors:
            del self.awaited[descriptor]
            os.close(descriptor)


class Supervisor:
    def __init__(self, memory: int, processes: int) -> None:
        self.memory = memory
        self.home = os.getcwd()
        self.watched = time.monotonic()
        self.running: dict[int, Command] = {}
        self.unsent = bytearray()
        self.killed_in_background = False
        ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)  # hides our memory and our pipes in /proc
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for kind, cap in ((resource.RLIMIT_NPROC, processes), (resource.RLIMIT_CORE, 0)):
            resource.setrlimit(kind, (cap, cap))
        os.set_blocking(1, False)  # a reply that nobody waits for must not hold up the next request

    def serve(self) -> None:
        while True:
            ready = self.wait()
            for command in self.running.values():
                command.attend(ready)
            self.reap()
            self.watch()
            if 0 in ready:
                header_length, body_length = LENGTHS.unpack(receive(LENGTHS.size))
                request = json.loads(receive(header_length))
                self.answer(request["id"], request["operation"], receive(body_length), **request["arguments"])
            if self.unsent:
                del self.unsent[: send(1, self.unsent)]

    def wait(self) -> set[int]:
        """The descriptors that are ready, or none when it is time to watch the caps."""
        poll = select.poll()
        poll.register(0, select.POLLIN)
        if self.unsent:
            poll.register(1, select.POLLOUT)
        for command in self.running.values():
            for descriptor, event in command.awaited.items():
                poll.register(descriptor, event)
        return {descriptor for descriptor, _ in poll.poll(WATCH_SECONDS * 1000)}

    def answer(self, request: int, operation: str, body: bytes, **arguments: object) -> None:
        files = {"read": self.read, "write": self.write, "take": self.take}
        try:
            if operation == "exec":
                self.running[request] = Command(body, **arguments)  # type: ignore[arg-type]
            elif operation in files:
                self.reply(request, *files[operation](body, **arguments))  # type: ignore[operator]
            elif request in self.running:  # it is cancelled
                kill(-self.running[request].pid)
        except OSError as error:
            self.reply(request, {"errno": error.errno}, b"")
        except ValueError:  # a null byte in an argument
            self.reply(request, {"errno": errno.EINVAL}, b"")

    def reply(self, request: int, reply: dict[str, object], body: bytes) -> None:
        header = json.dumps({"id": request, **reply}).encode()
        self.unsent += LENGTHS.pack(len(header), len(body)) + header
        self.unsent += body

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

    def watch(self) -> None:
        """Kill late commands, and the largest process while all hold more memory than the cap."""
        if time.monotonic() - self.watched < WATCH_SECONDS / 2:
            return
        self.watched = time.monotonic()
        sessions = {command.pid: command for command in self.running.values()}
        for command in sessions.values():
            if self.watched > command.deadline:
                command.timed_out = True
                kill(-command.pid)
        pids = [int(name) for name in os.listdir("/proc") if name.isdecimal() and name != "1"]
        sizes = sorted((resident(pid), pid) for pid in pids)
        while sum(size for size, _ in sizes) > self.memory:
            largest = sizes.pop()[1]
            if owner := sessions.get(session(largest)):
                owner.out_of_memory = True
            else:
                self.killed_in_background = True
            kill(largest)

    def reap(self) -> None:
        """Answer for the commands that have ended. Orphans count against the process cap until waited for."""
        requests = {command.pid: request for request, command in self.running.items()}
        while True:
            try:
                pid, status = os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                return
            if not pid:
                return
            if pid in requests:
                command = self.running.pop(requests[pid])
                command.out_of_memory |= self.killed_in_background
                self.killed_in_background = False
                self.reply(requests[pid], *command.finish(os.waitstatus_to_exitcode(status)))


def spawn(command: list[str], cwd: str, env: dict[str, str], pipes: tuple[int, int, int]) -> int:
    home = os.getcwd()
    try:
        if cwd:
            os.chdir(cwd)
        return os.posix_spawnp(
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
            os.chdir(home)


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


def session(pid: int) -> int:
    try:
        return os.getsid(pid)
    except ProcessLookupError:
        return 0


def send(pipe: int, unsent: memoryview | bytearray) -> int:
    """How many bytes are done with."""
    try:
        return os.write(pipe, unsent[:CHUNK])
    except BlockingIOError:
        return 0
    except BrokenPipeError:
        return len(unsent)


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
