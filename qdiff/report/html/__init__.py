"""The HTML report: one page that needs no network, and no file beside it."""

from qdiff.report.html.document import page

__all__ = ["page"]
