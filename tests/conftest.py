import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# One cache for the whole suite, so that each key is built once, and never in the user's own folders.
os.environ["BAYESLINGS_CACHE"] = str(ROOT / ".key_cache")
os.environ["BAYESLINGS_DATA"] = str(ROOT / ".key_cache" / "quiz")


@pytest.fixture(scope="session")
def queues():
    """A small, quick course on another subject."""
    return ROOT / "tests" / "courses" / "queues"


@pytest.fixture(scope="session")
def bayeslings():
    """Run the real command."""

    def run(*arguments, cwd=None, env=None, input=None):
        command = [sys.executable, "-P", "-m", "grader", *map(str, arguments)]
        environment = {**os.environ, "PYTHONUTF8": "1", **(env or {})}
        return subprocess.run(command, cwd=cwd, env=environment, input=input, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def check(bayeslings, tmp_path):
    """Write these files, run `check --json` on them, and return the items by name."""

    def run(files, *arguments, env=None):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        done = bayeslings("check", "--json", "--dir", tmp_path, *arguments, env=env)
        assert done.returncode in (0, 1) and not done.stderr, done.stderr
        return {item["name"]: item for one in json.loads(done.stdout)["exercises"] for item in one["items"]}

    return run
