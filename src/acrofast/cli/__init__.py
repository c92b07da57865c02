"""The `acrofast` command. Each module here holds a command or two, or something that they share."""

import importlib
import sys
from typing import Any

import click

from acrofast import __version__
from acrofast.cli.process import plain_failures, run

# A command's module is imported only when it is called, so that `lookup` starts fast.
_MODULE_OF_COMMAND = {
    "build": "building",
    "lookup": "lookup",
    "expand": "documents",
    "extract": "documents",
    "abbreviate": "names",
    "export": "exporting",
    "report": "exporting",
    "amend": "building",
    "diff": "checking",
    "evaluate": "checking",
    "demo": "demo",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULE_OF_COMMAND.get(cmd_name)
        return getattr(importlib.import_module(f"{__name__}.{module}"), cmd_name) if module else None

    def invoke(self, ctx: click.Context) -> Any:
        with plain_failures():
            super().invoke(ctx)
            sys.stdout.flush()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, "-V", "--version", message="acrofast %(version)s")
def commands() -> None:
    """Work out what each acronym in a corpus stands for, and expand it in context.

    \b
      acrofast build docs/ -o docs.acro
      acrofast lookup docs.acro MAC
      acrofast expand docs.acro notes.txt
    """


def main() -> None:
    run(lambda: commands(prog_name="acrofast"))
