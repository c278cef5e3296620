"""Files in and out: `registry` lists every format."""

from abbrev_core.formats.read import read_documents
from abbrev_core.formats.registry import READERS, WRITERS
from abbrev_core.formats.streams.report import ReadReport
from abbrev_core.formats.write import write_documents

__all__ = ["READERS", "WRITERS", "ReadReport", "read_documents", "write_documents"]
