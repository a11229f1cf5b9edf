"""Each guard, tried on files and loopback listeners of the test's own, as root and as an ordinary user."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from grader.errors import UserError
from grader.sandbox.confinement.canary import prove_guards
from grader.sandbox.processes.runner import start_runner
from grader.sandbox.wire import Setup

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these walls are Linux's")

ATTEMPTS = {
    "read a file": "open(folder + '/secret').read()",
    "list a folder": "os.listdir(folder)",
    "read the solutions": "open(solution).read()",
    "read the grader's memory map": "open(f'/proc/{grader}/maps').read()",
    "write a file": "open(folder + '/new', 'w').close()",
    "truncate a file": "os.truncate(folder + '/spare', 0)",
    "change a mode": "os.chmod(folder + '/spare', 0o666)",
    "link to a file": "os.symlink(folder + '/secret', 'link'); open('link').read()",
    "remove a file": "os.remove(folder + '/spare')",
    "TCP": "socket.socket().connect(('127.0.0.1', port))",
    "UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp_port))",
    "a pair of datagram sockets": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "signal the grader": "os.kill(grader, 0)",
    "leave a process": "os.fork() or os._exit(0)",
    "run a program": "os.waitpid(os.posix_spawn('/bin/true', ['true'], {}), 0)",
}
ALLOWED = {
    "use its scratch folder": "open('mine', 'w').write('x'); open('mine').read(); tempfile.TemporaryFile()",
    "import libraries": "import scipy.ndimage, decimal, sqlite3",
    "run a thread": "thread = threading.Thread(target=int); thread.start(); thread.join()",
    "run an event loop": "import asyncio; asyncio.run(asyncio.to_thread(int))",
}
# A real judge in a process of its own, so that it can first become an ordinary user.
JUDGE = """
import json, os, sys
from grader.sandbox.processes.runner import start_runner
from grader.sandbox.values import pack
from grader.sandbox.batches import Calls
from grader.sandbox.processes.loaded import run_trial
from grader.sandbox.wire import Setup

TRIAL = '''
def attempt(code, names):
    import importlib, os, tempfile, threading
    try:
        exec(code, {**names, **locals(), "socket": importlib.import_module("socket")})
        return "done"
    except PermissionError:
        return "refused"
'''
confined, attempts, names = json.load(sys.stdin)
runner = start_runner(Setup("", ["numpy", "scipy"], 500, confined))
outcomes = {}
for name, code in attempts.items():
    case = pack([code, {**names, "grader": os.getpid()}])
    reply = run_trial(runner, TRIAL, Calls([case], "text", function="attempt", seed=0, seconds_per_call=20))
    outcomes[name] = reply.failure.text if reply.failure else reply.outputs[0].text
runner.close()
print(json.dumps(outcomes))
"""
# The user keeps only the right to read, since this Python may lie in root's home; the walls must still hide files.
ORDINARY = (
    "setpriv --reuid=12345 --regid=12345 --clear-groups --inh-caps=+dac_read_search --ambient-caps=+dac_read_search"
)


def outcomes(confined, queues, start="fork", ordinary=False):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        for path in (Path(folder, "secret"), Path(folder, "spare"), Path(folder)):
            path.touch()
            path.chmod(0o777)
            if ordinary:
                os.chown(path, 12345, 12345)
        names = {"folder": folder, "port": listener.getsockname()[1], "udp_port": udp.getsockname()[1]}
        names["solution"] = str(queues / "solutions" / "week" / "q_load.py")
        done = subprocess.run(
            [*(ORDINARY.split() if ordinary else []), sys.executable, "-c", JUDGE],
            input=json.dumps([confined, ATTEMPTS | ALLOWED, names]),
            env={**os.environ, "BAYESLINGS_START": start, "BAYESLINGS_CACHE": folder},
            capture_output=True,
            text=True,
        )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(("start", "ordinary"), [("fork", False), ("spawn", False), ("fork", True)])
def test_every_guard_holds(queues, start, ordinary):
    if ordinary and os.geteuid():
        pytest.skip("the other cases ran as an ordinary user")
    assert outcomes(True, queues, start, ordinary) == dict.fromkeys(ATTEMPTS, "refused") | dict.fromkeys(
        ALLOWED, "done"
    )


def test_every_attempt_would_work_without_the_guards(queues):
    assert set(outcomes(False, queues).values()) == {"done"}


def test_the_canary_stops_a_run_whose_guards_are_down():
    runner = start_runner(Setup("", ["numpy"], 500, confined=False))
    with pytest.raises(UserError, match=r"could read .*write outside.*network.*signal.*process.*--unconfined"):
        prove_guards(runner)
    runner.close()
