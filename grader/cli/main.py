"""The `bayeslings` command. Each verb is the `command` of the module of that name."""

import atexit
import codecs
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from grader.errors import UserError

VERBS = (
    *("init", "check", "debug", "list", "lesson", "hint", "lab", "reset", "report", "submit", "doctor"),
    *("quiz", "cards", "demo", "grade", "mark", "term", "course"),
)
IMPORTED_OBJECTS = 100_000  # between garbage collections: at the usual 700, they take a tenth of the start-up
_SYMBOLS = {"−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "∼": "~", "→": "->", "√": "sqrt", "∞": "infinity"}


class LazyGroup(click.Group):
    def __init__(self, name: str, package: str, verbs: tuple[str, ...], **options: Any) -> None:
        super().__init__(name, **options)
        self._package, self._verbs = package, verbs

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._verbs)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._verbs:
            command: click.Command = import_module(f"{self._package}.{cmd_name}").command
            return command
        if not ctx.resilient_parsing:
            import difflib

            for close in difflib.get_close_matches(cmd_name.lower(), self._verbs, n=1):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean `{ctx.command_path} {close}`?")
        return None


@click.group(
    cls=LazyGroup,
    package="grader.cli",
    verbs=VERBS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="Use the course in this folder, not the one that is installed.",
)
@click.version_option(package_name="bayeslings")
@click.pass_context
def bayeslings(context: click.Context, course: str | None) -> None:
    """Learn Bayesian computation by writing it. With no command, open the workbench."""
    if course:
        os.environ["BAYESLINGS_COURSE"] = course
    if context.invoked_subcommand is None:
        workbench = import_module("grader.cli.workbench").command
        with workbench.make_context("", [], context) as inner:
            workbench.invoke(inner)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """A cp1252 console has no θ, and `theta` says more than `?`."""
    import unicodedata

    assert isinstance(error, UnicodeEncodeError)
    symbol = error.object[error.start]
    name, plain = unicodedata.name(symbol, ""), unicodedata.normalize("NFKD", symbol)
    word = name.rpartition(" ")[2].replace("LAMDA", "LAMBDA")
    if name.startswith("GREEK"):
        plain = word.title() if "CAPITAL" in name else word.lower()
    mark = "^" if "SUPERSCRIPT" in name or "MODIFIER" in name else "_" * ("SUBSCRIPT" in name)
    return mark + (_SYMBOLS.get(plain) or plain.encode("ascii", "ignore").decode() or "?"), error.start + 1


def _restart_in_utf8_mode() -> None:
    """In an ASCII locale, Python can't name a file after Zoë. What is printed stays ASCII."""
    environment = {"PYTHONIOENCODING": "ascii", **os.environ, "PYTHONUTF8": "1"}
    os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        _restart_in_utf8_mode()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the judge's arrays are small; idle threads only burn CPU
    gc.set_threshold(IMPORTED_OBJECTS)
    atexit.register(gc.freeze)  # or the exit would search every library for garbage
    codecs.register_error("spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell_out")
    try:
        bayeslings(prog_name="bayeslings")
    except (UserError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        click.echo(f"Error: {cause}", err=True)
        sys.exit(2)
