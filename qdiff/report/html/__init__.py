"""The HTML report is one page that needs no network, and no file beside it."""

from qdiff.report.html.document import page, presentation_page

__all__ = ["page", "presentation_page"]
