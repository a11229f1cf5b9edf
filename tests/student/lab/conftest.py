from contextlib import closing

import pytest

from grader.course.course import Course
from grader.sandbox.processes.runner import start_runner


@pytest.fixture(scope="session")
def course():
    return Course.open()


@pytest.fixture(scope="module")
def runner(course):
    with closing(start_runner(course.setup())) as runner:
        yield runner


@pytest.fixture
def write_kernel(tmp_path):
    """Save a `metropolis_step` with this body, and return its folder."""

    def write(body):
        (tmp_path / "cards").mkdir(exist_ok=True)
        heading = "import numpy as np\n\ndef metropolis_step(x, log_density, scale, rng):\n"
        (tmp_path / "cards" / "card_06.py").write_text(f"{heading}    {body}\n")
        return tmp_path

    return write
