"""The `bayeslings` command. Each verb is the `command` of the module of that name."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from grader.errors import UserError

VERBS = (
    *("init", "check", "list", "hint", "reset", "report", "submit", "doctor"),
    *("quiz", "cards", "demo", "grade", "course"),
)


class LazyGroup(click.Group):
    def __init__(self, name: str, package: str, verbs: tuple[str, ...], **options: Any) -> None:
        super().__init__(name, **options)
        self._package, self._verbs = package, verbs

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._verbs)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{self._package}.{cmd_name}").command if cmd_name in self._verbs else None


@click.group(
    cls=LazyGroup,
    package="grader.cli",
    verbs=VERBS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="bayeslings")
@click.pass_context
def bayeslings(context: click.Context) -> None:
    """Learn Bayesian computation by writing it. With no command, open the workbench."""
    if context.invoked_subcommand is None:
        context.invoke(import_module("grader.cli.workbench").command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the judge's arrays are small; idle threads only burn CPU
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a cp1252 console has no θ
    try:
        bayeslings(prog_name="bayeslings")
    except UserError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)
