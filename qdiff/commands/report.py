"""`qdiff report` writes a saved run or a JSON report in other forms."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from qdiff._errors import UsageError
from qdiff._outputs import refuse_link
from qdiff.campaign import store
from qdiff.output.destinations import Destinations
from qdiff.output.output import Output
from qdiff.report import wording
from qdiff.report.folders import script_path
from qdiff.report.json_report import read_report


def run(source: Path, paths: Destinations) -> int:
    """Writes the wanted forms, or with none a page. It judges nothing."""
    source = source.parent if source.name == store.FILE_NAME else source
    if store.is_run(source):
        saved = store.report_of(source)
        findings = [replace(each, reproducer=script_path(source, each)) for each in saved.findings]
        saved = replace(saved, findings=findings)
    else:
        saved = read_report(source / "report.json" if source.is_dir() else source)
    page = source / "report.html" if source.is_dir() else source.with_suffix(".html")
    if not paths:
        refuse_link(page)
        paths |= {"html": str(page)}
    if source.resolve() in {Path(path).resolve() for path in paths.values()}:
        raise UsageError(f"that would overwrite {source}")
    output = Output(paths)
    output.write_reports(saved)
    if not paths.has_failed:
        output.show(*(f"wrote {path}" for path in paths.values()))
    if wording.unfinished(saved):
        output.tell(wording.conclusion(saved))
    return 0
