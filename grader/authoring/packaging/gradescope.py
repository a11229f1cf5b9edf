"""The zip that Gradescope builds an autograder from: the grader, a private key, and two scripts."""

from pathlib import Path

import msgspec

from grader.authoring.packaging.edition import wheel, zipped
from grader.course.key import Key
from grader.sandbox.values import encode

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


def autograder_zip(key: Key) -> bytes:
    from importlib import metadata

    settings = msgspec.structs.replace(key.settings, memory_mb=min(key.settings.memory_mb, MEMORY_MB))
    providers = metadata.packages_distributions()
    requirements = sorted({name for package in settings.packages for name in providers.get(package, [package])})
    name, engine = wheel("gradescope", {})
    return zipped(
        {
            Path("setup.sh"): SETUP,
            Path("run_autograder"): RUN,
            Path("requirements.txt"): "\n".join(requirements).encode(),
            Path("key"): encode(msgspec.structs.replace(key, settings=settings)),
            Path(name): engine,
        }
    )
