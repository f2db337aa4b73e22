"""Runs a program in a forked child for each request. The protocol is in process/resident.rs.

Its arguments are the program's file, and the modules to import for it.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys

REQUESTS = 3
REPLIES = 4
CHUNK = 4096


def await_request() -> list[str]:
    line = b""
    while not line.endswith(b"\n"):
        chunk = os.read(REQUESTS, CHUNK)
        if not chunk:
            os._exit(0)
        line += chunk
    return os.fsdecode(line).split("\0")[:-1]


def serve() -> list[str]:
    """Returns only in a child, with the program's arguments."""
    reply = b"0 0\n"
    while True:
        os.write(REPLIES, reply)
        arguments = await_request()
        child = os.fork()
        if child == 0:
            os.close(REQUESTS)
            os.close(REPLIES)
            return arguments
        _, status, usage = os.wait4(child, 0)
        reply = b"%d %d\n" % (os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1, usage.ru_maxrss)


def become_main(path: str) -> dict[str, object]:
    """Only sys.modules holds the new module, so it is torn down in the usual order."""
    main = type(sys)("__main__")
    vars(main).update(__file__=path, __cached__=None, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = main
    return vars(main)


def skip_idle_teardown() -> None:
    """Tearing down takes longer than a small run, and shows only where an object, like a file, has a finalizer.

    It runs after the program's threads and its own exit handlers.
    """
    has_own_streams = sys.stdout is not stdout or sys.stderr is not stderr or stdout.closed or stderr.closed
    if has_succeeded and not has_own_streams:
        kinds = set(map(type, gc.get_objects()))
        if not any(hasattr(kind, "__del__") for kind in kinds):
            stdout.flush()
            stderr.flush()
            os._exit(0)


_, program, *modules = sys.argv
stdout, stderr = sys.stdout, sys.stderr
has_succeeded = False
if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
    sys.path[0] = os.path.dirname(os.path.realpath(program))
for module in modules:
    __import__(module)
with open(program, "rb") as file:
    code = compile(file.read(), program, "exec", dont_inherit=True)
# PyPy cannot tell the program's objects from the server's.
if hasattr(gc, "freeze"):
    atexit.register(skip_idle_teardown)
    gc.freeze()
# This keeps the module alive when the program takes its place.
server = sys.modules["__main__"]
sys.argv = [program, *serve()]
try:
    exec(code, become_main(program))  # noqa: S102 - running the program is the job
except SystemExit as request:
    has_succeeded = request.code is None or (type(request.code) is int and request.code == 0)
    raise
has_succeeded = True
