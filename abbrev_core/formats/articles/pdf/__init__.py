"""PDF: from characters on pages to runs, lines in reading order, paragraphs and parts."""

from abbrev_core.formats.articles.pdf.reader import read

__all__ = ["read"]
