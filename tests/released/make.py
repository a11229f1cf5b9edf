"""Write the zips in this folder with the first release: python make.py PATH/TO/ITS/bayeslings

The students are synthetic. To keep the zips small, the workspace loses the exercises that were not touched.
The stored paths of inputs are changed to ones under /course, as if those files had since been deleted.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

PMF = "from scipy.special import beta\n\n\ndef yule_simon_pmf(k, rho):\n    return {}\n"
RIGHT, NO_FACTOR = PMF.format("rho * beta(k, rho + 1)"), PMF.format("beta(k, rho + 1)")
FROM_ZERO = PMF.format("rho * beta(k + 1, rho + 1)")
WRONG_DRAW = "def sample_t_given_k(k, rho, rng):\n    return rng.beta(rho, k)\n"
ROSTER = "Name,ID\nStudent Öne,one\nStudent Two,two\nStudent Three,three\nStudent Four,four\nStudent Five,five\n"
OVERRIDES = """student,item,diagnosis,score,comment
two,yule_simon_pmf,,7.5,"Right, but for a factor"
,,starts at k = 1,50%,Off by one
four,total,,9,Marked from the PDF
"""


def run(*arguments, cwd, typed=None):
    folders = {"BAYESLINGS_CACHE": str(root / "cache"), "BAYESLINGS_DATA": str(root / "quiz")}
    subprocess.run([sys.argv[1], *arguments], cwd=cwd, env=os.environ | folders, input=typed, text=True)


def write(name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text, "utf-8")


def make_workspace():
    run("init", "workspace", cwd=root)
    write("workspace/cards/card_11.py", RIGHT)
    write("workspace/cards/card_18.py", WRONG_DRAW)
    run("check", "card_11", "card_18", cwd=root / "workspace")
    run("hint", "card_18", cwd=root / "workspace")
    for stub in (root / "workspace").glob("*/*_*.py"):
        if stub.stem not in ("card_11", "card_12", "card_18"):
            stub.unlink()


def make_quiz():
    write("capitals.csv", "Question,Answer,Topic\nPeru?,Lima,America\nMali?,Bamako,Africa\n")
    run("cards", "import", "capitals.csv", cwd=root)
    recall = ("quiz", "--plain", "--mode", "recall", "--seed", "1")
    run(*recall, cwd=root, typed="\n4\n\n1\n\n3\n")
    run(*recall, "--deck", "capitals", "--exam", "2036-06-01", cwd=root, typed="\n4\n")
    with closing(sqlite3.connect(root / "quiz/quiz.sqlite3")) as history:
        history.executescript("UPDATE decks SET source = '/course/capitals.csv'; VACUUM")


def make_class():
    write("roster.csv", ROSTER)
    for student, code in {"one": RIGHT, "two": NO_FACTOR, "three": FROM_ZERO, "four": NO_FACTOR}.items():
        write(f"download/{student}/card_11.py", code)
    run(
        "grade", "download", "--out", "class", "--only", "card_11", "--roster", "roster.csv", "--seed", "2009", cwd=root
    )
    write("class/overrides.csv", OVERRIDES)
    run("grade", "--out", "class", cwd=root)
    for path in (root / "class/state").rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(bytes(root), b"/course"))


with tempfile.TemporaryDirectory(prefix="course") as folder:
    root = Path(folder)
    for name, make in {"workspace": make_workspace, "quiz": make_quiz, "class": make_class}.items():
        make()
        shutil.make_archive(str(Path(__file__).with_name(name)), "zip", root / name)
