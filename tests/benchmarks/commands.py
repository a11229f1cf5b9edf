"""Wall time of each command, with nothing cached and then again.

python tests/benchmarks/commands.py
"""

import shutil
import tempfile
from pathlib import Path

from measure import BAYESLINGS, ROOT, timed

COMMANDS = ("--help", "list", "hint 2e", "doctor", "cards mark 17 Beta(rho+1,k)", "cards stats", "check card_20")
COMMANDS += ("check 2e", "check", "report", "submit", "demo")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        work, cache = Path(scratch, "work"), Path(scratch, "cache")
        folders = {"BAYESLINGS_CACHE": str(cache), "BAYESLINGS_DATA": scratch}
        print(f"{'init':<32}{timed(BAYESLINGS, 'init', work, **folders).wall:6.2f} s")
        for unit in ("exam", "cards"):  # a finished workspace is the largest that a student has
            shutil.copytree(ROOT / "solutions" / unit, work / unit, dirs_exist_ok=True)
        for command in COMMANDS:
            shutil.rmtree(cache, ignore_errors=True)
            cold, warm = (timed(BAYESLINGS, *command.split(), cwd=work, **folders) for _ in range(2))
            assert "Error" not in cold.output + warm.output, cold.output
            print(f"{command:<32}{cold.wall:6.2f} s cold{warm.wall:6.2f} s warm", flush=True)


if __name__ == "__main__":
    main()
