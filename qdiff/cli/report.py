from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from qdiff._errors import UsageError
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
    from qdiff.cli.output import Output
    from qdiff.fuzz import store
    from qdiff.report import wording
    from qdiff.report.folders import script_path
    from qdiff.report.json_report import read_report

    run = run.parent if run.name == store.FILE_NAME else run
    if store.is_run(run):
        saved = store.report_of(run)
        findings = [replace(each, reproducer=script_path(run, each)) for each in saved.findings]
        saved = replace(saved, findings=findings)
    else:
        saved = read_report(run / "report.json" if run.is_dir() else run)
    page = run / "report.html" if run.is_dir() else run.with_suffix(".html")
    paths = flags.outputs
    paths |= {} if paths else {"html": str(page)}
    if run.resolve() in {Path(path).resolve() for path in paths.values()}:
        raise UsageError(f"that would overwrite {run}")
    output = Output(paths)
    output.write_reports(saved)
    if not paths.has_failed:
        output.show(*(f"wrote {path}" for path in paths.values()))
    if wording.unfinished(saved):
        output.tell(wording.conclusion(saved))
    return 0
