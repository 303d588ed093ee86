"""This module reads the arguments of `qdiff report`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument

from qdiff.cli.flags import Flags, sharing


@sharing("html", "json", "junit", "markdown")
def report(
    flags: Flags,
    run: Annotated[Path, Argument(metavar="RUN", help="A fuzz run's folder, or a JSON report.")],
) -> int:
    """Turn a saved run or a JSON report into a page.

    With no option, the page goes into the run's folder, or beside the JSON file.

    \b
    Examples:
      qdiff report reports/fuzz-20260101-120000
      qdiff report result.json --html result.html --markdown -
    """
    from qdiff.commands import report

    return report.run(run, flags.outputs)
