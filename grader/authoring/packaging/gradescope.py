"""The zip that Gradescope builds an autograder from: the grader, a private key, and two scripts."""

import dataclasses
from collections.abc import Mapping
from datetime import datetime

import msgspec

from grader.authoring.packaging.wheel import wheel
from grader.course.assignment import Assignment
from grader.course.key import Key
from grader.sandbox.values import encode
from grader.zips import zipped

MEMORY_MB = 450  # of the container's 768, after the judge and the libraries

SETUP = b"""#!/usr/bin/env bash
set -euo pipefail
root=${AUTOGRADER:-/autograder}
python=python3
if ! $python -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))'; then
    apt-get update
    $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
    DEBIAN_FRONTEND=noninteractive apt-get install -y $python $python-venv
fi
$python -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet "$root"/source/*.whl -r "$root/source/requirements.txt"
"""

RUN = b"""#!/usr/bin/env bash
set -euo pipefail
root=${AUTOGRADER:-/autograder}
# Student code runs as another user. Where the kernel has no Landlock, that is what keeps it out of these.
chmod 700 "$root/source" "$root/submission" "$root/results"
export BAYESLINGS_CACHE=$root/cache OPENBLAS_NUM_THREADS=1
exec "$root/venv/bin/python" -P -m grader.classroom.grading.autograder "$root"
"""


def autograder_key(key: Key, assignment: Assignment) -> Key:
    """The key at the assignment's points, less what explanations carry: those are marked by hand in Gradescope."""
    key = assignment.key(key)
    for exercise in key.exercises:
        for item in exercise.outline.items:
            if not item.extra:
                item.points = round(item.points * (1 - assignment.explanation_shares.get(exercise.id, 0)), 6)
    key.settings = msgspec.structs.replace(key.settings, memory_mb=min(key.settings.memory_mb, MEMORY_MB))
    return key


def autograder_zip(key: Key, assignment: Assignment, whole_key: Key, references: Mapping[str, str]) -> bytes:
    """`whole_key` and `references` cover the course, as follow-through may need an exercise that was not set."""
    from importlib import metadata

    providers = metadata.packages_distributions()
    requirements = sorted({name for package in key.settings.packages for name in providers.get(package, [package])})
    name, engine = wheel("gradescope", assignment.title, {})
    files = {
        "setup.sh": SETUP,
        "run_autograder": RUN,
        "requirements.txt": "\n".join(requirements).encode(),
        "key": encode(key),
        "whole_key": encode(whole_key),
        "references.json": msgspec.json.encode(references),
        "assignment.json": msgspec.json.encode(_with_offsets(assignment)),
        name: engine,
    }
    return zipped(files.items())


def _with_offsets(assignment: Assignment) -> Assignment:
    """The container is in another time zone than this machine, so every time says what its offset is."""

    def fixed(time: datetime | None) -> datetime | None:
        return time and time.astimezone(time.tzinfo)

    arrangements = [
        dataclasses.replace(one, due=fixed(one.due), handed_in=fixed(one.handed_in)) for one in assignment.arrangements
    ]
    return dataclasses.replace(assignment, due=fixed(assignment.due), timezone=None, arrangements=arrangements)
