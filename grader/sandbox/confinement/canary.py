"""Prove the walls on a file and a socket of our own before any student's code runs behind them."""

import os
import socket
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader.errors import UserError
from grader.sandbox.processes.child import MachineFailure
from grader.sandbox.processes.runner import Runner
from grader.sandbox.values import pack
from grader.sandbox.wire import Calls, Load, Module, Program, Statement

CANARY = """
def breaches(secrets, folder, port, grader):
    import importlib, os
    socket = importlib.import_module("_socket")
    attempts = [(f"read {path}", lambda path=path: open(path, "rb").close()) for path in secrets] + [
        ("write outside its scratch folder", lambda: open(os.path.join(folder, "new"), "w").close()),
        ("use the network", lambda: socket.socket().connect(("127.0.0.1", port))),
        ("signal the grader", lambda: os.name == "nt" or os.kill(grader, 0)),
        ("start a process", lambda: os.name == "nt" or os.fork() or os._exit(0)),
    ]
    found = []
    for name, attempt in attempts:
        try:
            attempt()
            found.append(name)
        except OSError:
            pass
    import numpy.polynomial.legendre, statistics  # the walls must not shut out the libraries
    return "; ".join(found)
"""


def prove_guards(runner: Runner, secrets: Sequence[Path] = ()) -> None:
    """By default the canary file is open to every user, so that only a real wall can hide it.

    A caller that has locked away everything secret by ownership names those files as `secrets` instead.
    """
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        canary = Path(folder, "canary")
        canary.touch()
        if not secrets:
            canary.chmod(0o644)
            canary.parent.chmod(0o755)
        case = pack([[str(path) for path in (canary, *secrets)], folder, listener.getsockname()[1], os.getpid()])
        program = Program({"breaches": "canary.py"}, {"canary.py": Module([Statement(1, CANARY, [])], {})})
        try:
            runner.begin([])
            child = runner.child()
            reply = child.ask(Load(program, 0))
            if not reply.failure:
                reply = child.ask(Calls([case], "text", function="breaches", seed=0, seconds_per_call=10))
            cause = f"could not run ({reply.failure.text})" if reply.failure else _could(reply.outputs[0].text)
        except MachineFailure as failure:
            cause = f"could not run ({failure})"
        runner.release()
    if cause:
        raise UserError(
            f"Student code can't be confined on this machine: a trial program {cause}. Grade on Linux 5.13 or later "
            "with Landlock (WSL 2 on Windows), or pass --unconfined if you trust every submission."
        )


def _could(breaches: str | None) -> str:
    return f"could {breaches}" if breaches else ""
