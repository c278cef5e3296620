"""The `abbrev` command. Each subcommand is a module, loaded only when it is asked for."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from abbrev_core.errors import AbbrevError
from abbrev_core.parallel import tune_process

_COMMANDS = (
    "extract",
    "expand",
    "list",
    "mine",
    "import",
    "fetch",
    "misses",
    "status",
    "export",
    "train",
    "rules",
    "evaluate",
    "compare",
    "systems",
    "assign",
    "merge",
    "agreement",
    "practise",
    "release",
    "rebuild",
    "compile",
)


def _module(name: str) -> str:
    return f"{__name__}.{'import_' if name == 'import' else name}"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(_module(cmd_name)).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        tune_process()
        # Windows would write a pipe in its local code page, which lacks letters such as Ł.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except AbbrevError as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="abbrev-curator")
def main() -> None:
    """Find, curate and export the abbreviations in biomedical text."""
