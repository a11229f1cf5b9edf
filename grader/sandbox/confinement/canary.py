"""Prove the walls on a file and a socket of our own before any student's code runs behind them."""

import os
import socket
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader.errors import UserError
from grader.sandbox.batches import Calls
from grader.sandbox.processes.child import MachineFailure
from grader.sandbox.processes.loaded import run_trial
from grader.sandbox.processes.runner import Runner
from grader.sandbox.values import pack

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
        batch = Calls([case], "text", function="breaches", seed=0, seconds_per_call=10)
        try:
            reply = run_trial(runner, CANARY, batch)
            cause = f"could not run ({reply.failure.text})" if reply.failure else _could(reply.outputs[0].text)
        except MachineFailure as failure:
            raise UserError(f"Student code can't be run on this machine: {failure}.") from None
    if cause:
        raise UserError(f"Student code can't be confined on this machine: a trial program {cause}. {_advice(runner)}")


def _advice(runner: Runner) -> str:
    unconfined = "pass --unconfined if you trust every submission"
    if sys.platform == "linux" and "Landlock" not in runner.walls:
        return (
            "This kernel has no Landlock, or has it switched off, so nothing hides your files. Whatever their version "
            "number, RHEL 8, RHEL 9 before 9.6 and gVisor lack it. What works without it: `bayeslings check`, and the "
            "autograder that `bayeslings course gradescope` builds, which hides its key by ownership. For a class, "
            f"use a machine or a virtual machine with Landlock (Ubuntu 22.04, Debian 12 or later), or {unconfined}."
        )
    return f"Grade on Linux 5.13 or later with Landlock (WSL 2 on Windows), or {unconfined}."


def _could(breaches: str | None) -> str:
    return f"could {breaches}" if breaches else ""
