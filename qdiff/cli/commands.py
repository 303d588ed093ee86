"""This module finds the command, and turns trouble into a message and a status."""

from __future__ import annotations

import itertools
import os
from typing import Annotated

import typer

from qdiff._errors import UsageError
from qdiff._files import explained
from qdiff._text import unknown
from qdiff._version import VERSION
from qdiff.cli import (
    audit,
    backends,
    bisect,
    calibrate,
    changes,
    convert,
    diff,
    envs,
    equiv,
    fuzz,
    locate,
    mutate,
    reduce,
    regress,
    releases,
    report,
    test,
)
from qdiff.output.streams import tell

_COMMANDS = {
    "diff": diff.diff,
    "audit": audit.audit,
    "fuzz": fuzz.fuzz,
    "reduce": reduce.reduce,
    "regress": regress.regress,
    "releases": releases.releases,
    "changes": changes.changes,
    "bisect": bisect.bisect,
    "equiv": equiv.equiv,
    "test": test.test,
    "mutate": mutate.mutate,
    "locate": locate.locate,
    "calibrate": calibrate.calibrate,
    "convert": convert.convert,
    "report": report.report,
    "backends": backends.backends,
    "envs": envs.envs,
}
_OWN_FLAGS = ("-h", "--help", "--version")

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"qdiff {VERSION}")
        raise typer.Exit


@app.callback()
def _overview(
    version: Annotated[
        bool, typer.Option("--version", help="Show qdiff's version.", callback=_print_version)
    ] = False,
) -> None:
    """Run a circuit on Qiskit, Cirq, pyQuil and PennyLane, and say who is wrong.

    \b
    Examples:
      qdiff circuit.qasm                   do the four SDKs agree?
      qdiff circuit.qasm --deep            on every simulator, importer, pass and exporter?
      qdiff app.py:ansatz                  and on a circuit that is written in one of them?
      qdiff audit -- python train.py       did this program get right answers?
      qdiff fuzz --time 10m                hunt for bugs
      qdiff regress --baseline base.toml   has anything got worse?
      qdiff releases qiskit 2.4.0 2.5.0    is the upgrade safe?
      qdiff changes --base main            does this pull request break anything?

    Exit status: 0 all is well; 1 a failure; 2 something that you named was judged nowhere.
    """


def run(arguments: list[str]) -> int:
    try:
        _refuse_files_as_flags(arguments)
        app(_with_command(arguments), prog_name="qdiff")
    except SystemExit as ending:
        return int(ending.code or 0)
    except UsageError as error:
        return _trouble(str(error))
    except OSError as error:
        return _trouble(explained(error))
    except MemoryError:
        return _trouble("out of memory")
    return 0


def _refuse_files_as_flags(arguments: list[str]) -> None:
    """Keeps a stranger's file name, which the shell put in for *.qasm, from naming code."""
    for each in itertools.takewhile(lambda word: word != "--", arguments):
        if each.startswith("-") and each != "-" and os.path.lexists(each):
            remedy = "put ./ before a file's name or a pattern, or rename the file"
            raise UsageError(f"{each!r} is both an option and a file here; {remedy}")


def _with_command(arguments: list[str]) -> list[str]:
    """Returns the arguments with a command first, so that `qdiff FILE` is `qdiff diff FILE`."""
    if not arguments or arguments[0] in (*_COMMANDS, *_OWN_FLAGS):
        return arguments
    if arguments[0].isalpha() and not os.path.exists(arguments[0]):
        raise UsageError(unknown("command or file", arguments[0], _COMMANDS))
    return ["diff", *arguments]


def _trouble(message: str) -> int:
    tell(message)
    return 2
