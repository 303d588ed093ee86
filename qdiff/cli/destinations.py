"""The files that a command's reports go to."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from qdiff._errors import UsageError
from qdiff._reads import note_read, was_read


class Destinations(dict[str, str]):
    """A path for each wanted form of report. `-` is standard output."""

    has_failed = False  # something could not be saved, so the command must end with 2

    def keep_off(self, files: Iterable[object]) -> None:
        """Refuses a report that would replace one of these, or a file that has been read."""
        if not any(map(os.path.isfile, self.values())):
            return
        for each in files:
            if isinstance(each, str | Path):
                note_read(Path("/dev/stdin" if each == "-" else each))
        for form in self:
            self.check_unread(form)

    def check_unread(self, form: str) -> None:
        if self[form] != "-" and was_read(Path(self[form])):
            raise UsageError(f"--{form} would overwrite {self[form]}, which this run reads")
