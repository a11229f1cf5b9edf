"""Other programs that the workbench opens."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click

from grader.errors import UserError
from grader.student.workspace.workspace import Workspace

Pause = Literal["never", "on failure", "always"]

BAYESLINGS = (sys.executable, "-P", "-m", "grader")
_WINDOWED = {"code", "codium", "subl", "notepad", "notepad++", "gedit", "kate", "spyder", "idle", "open", "xdg-open"}


@dataclass(frozen=True)
class Editor:
    """The command that opens a file for editing, less the file's name."""

    command: list[str]

    @property
    def has_window(self) -> bool:
        """If not, it needs the terminal until it ends."""
        return Path(self.command[0]).stem.lower() in _WINDOWED


def find_editor() -> Editor:
    if setting := os.environ.get("EDITOR", "").strip() or os.environ.get("VISUAL", "").strip():
        words = [setting]
        if not shutil.which(setting):  # a program's path may hold spaces
            with suppress(ValueError):
                words = [word.strip('"') for word in shlex.split(setting, posix=os.name != "nt")]
        choices, fault = [words], f"Your editor is set to {setting!r}, but there is no such program."
    else:
        choices, fault = _system_editors(), "No editor was found."
    for name, *options in choices:
        if program := shutil.which(name):
            return Editor([program, *options])
    raise UserError(f"{fault} Open the file in any editor yourself, or name one in the variable EDITOR.")


def has_desktop() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def launch(command: list[str]) -> None:
    """Start a program that has its own window, and leave it running."""
    quiet = subprocess.DEVNULL
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def command_in(workspace: Workspace, *words: str) -> list[str]:
    """One of our own commands, for this workspace and its course."""
    return [*BAYESLINGS, "--course", str(workspace.course.root), *words, "--dir", str(workspace.root)]


def run_in_terminal(command: list[str], pause: Pause) -> None:
    """Ctrl-C is then meant for that program, and must not end the workbench too. A pause lets its output be read."""
    ours = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        failed = subprocess.run(command).returncode != 0
        if pause == "always" or (pause == "on failure" and failed):
            with suppress(EOFError):
                input("\nPress Enter to go back to the workbench.")
    finally:
        signal.signal(signal.SIGINT, ours)


async def write_report(workspace: Workspace) -> str:
    """Run `bayeslings report`, show the page where there is a desktop, and return what to tell the student."""
    process = await asyncio.create_subprocess_exec(
        *command_in(workspace, "report"),
        cwd=workspace.root,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    try:
        said, complained = (stream.decode(errors="replace").strip() for stream in await process.communicate())
    except asyncio.CancelledError:
        process.kill()
        raise
    if process.returncode or not said:
        return f"The report could not be written. {complained.rpartition(chr(10))[2]}"
    page = workspace.root / said.splitlines()[-1]
    if has_desktop():
        click.launch(str(page))
    return f"The report is in {page}"


def _system_editors() -> list[list[str]]:
    """Never Windows's own choice for a .py file, which is to run it."""
    editors = [["code"]] if os.environ.get("TERM_PROGRAM") == "vscode" else []
    if has_desktop():
        editors.append({"win32": ["notepad"], "darwin": ["open", "-t"]}.get(sys.platform, ["xdg-open"]))
    return [*editors, ["nano"], ["editor"], ["vi"]]
