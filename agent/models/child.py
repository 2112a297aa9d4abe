"""Low-priority child processes that end when we do, however we end.

The parent writes JSON requests to the child's standard input and keeps the pipe open. The system
closes it even if the parent is killed, and the child takes that as its cue to exit. The child answers
in JSON lines.
"""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Message = dict[str, Any]


class Child:
    """The parent's end: runs `module`, which must make a `Parent` before it does anything else."""

    def __init__(self, module: str, request: Message) -> None:
        # A process group of its own keeps the terminal's Ctrl-C away. A session of its own would too,
        # but Linux shares the CPU equally between sessions, which would cancel the low priority.
        apart: dict[str, Any]
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
        else:
            apart = {"process_group": 0}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the child)
        self._process = subprocess.Popen(
            # Our own import path, and not the current folder, which may hold somebody else's `agent`.
            [sys.executable, "-P", "-m", module],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            **apart,
        )
        self.ask(request)

    def ask(self, request: Message) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has died already, `last_words` will say why.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def messages(self) -> Iterator[Message]:
        """Block for each message, until the child exits. Read them once, from one thread."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.endswith(b"\n"):  # Otherwise it was killed in mid-message.
                    yield json.loads(line)

    def last_words(self) -> str:
        """Wait for the child to exit, and say in one line why it did."""
        status = self._process.wait()
        if status < 0:
            return f"ended by signal {-status}"
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        return lines[-1].strip() if lines else f"exit status {status}"

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._process.kill()
        self._process.wait()
        self._log.close()


class Parent:
    """The child's end: lowers our priority, reads the request, and starts watching for the parent's exit."""

    def __init__(self, niceness: int) -> None:
        if sys.platform != "win32":
            os.nice(niceness)  # Before any thread starts: on Linux each has its own priority, which it inherits.
        # The pipes move to private descriptors, so that native libraries can neither print into our
        # messages nor block on the standard input that we are reading.
        self._from_parent = os.fdopen(os.dup(0), "rb")
        self._to_parent = os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.request: Message = json.loads(self._from_parent.readline())
        self.later_requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._exit_with_parent, daemon=True).start()

    def send(self, **message: object) -> None:
        self._to_parent.write(json.dumps(message).encode() + b"\n")

    def _exit_with_parent(self) -> None:
        for line in self._from_parent:
            if line.endswith(b"\n"):
                self.later_requests.put(json.loads(line))
        os._exit(0)
