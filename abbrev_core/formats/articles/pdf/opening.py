"""Opening a PDF within the limits, or saying why it cannot be read."""

import re
import threading
import zlib

import pypdfium2
import pypdfium2.raw as pdfium

from abbrev_core.formats.articles.pdf.runs import Page, text_of
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import MAX_DOCUMENT_LENGTH

# PDFium must not be called from two threads at once, even for different files.
_PDFIUM = threading.Lock()
_PACKED_STREAM = re.compile(rb">>\s*stream\r?\n(?=x)")
_LARGEST_STREAM = 4 * limits.XML_RECORD
_SCAN = "it may be a scan, which a program for text recognition (OCR) must read first"


def pages_and_properties(source: Source) -> tuple[list[Page], int, dict[str, str]]:
    """The pages that have text, the number of all pages, and what the file says of itself."""
    data = source.whole()
    _check_streams(source, data)
    with _PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise source.error("is an encrypted PDF; save a copy with no password") from None
            raise source.error("is a damaged or truncated PDF; download it again") from None
        try:
            is_mended = not pdfium.FPDF_DocumentHasValidCrossReferenceTable(pdf)
            if is_mended and b"%%EOF" not in data[-2048:]:
                raise source.cut_short("the PDF")
            return _pages(source, pdf), len(pdf), _properties(pdf)
        finally:
            pdf.close()


def _check_streams(source: Source, data: bytes) -> None:
    """PDFium unpacks a page whole, however large, and passes over one that it cannot unpack."""
    view, is_encrypted, is_damaged = memoryview(data), b"/Encrypt" in data, False
    end = 0
    while found := _PACKED_STREAM.search(data, end):
        start = found.end()
        if (end := data.find(b"endstream", start)) < 0:
            break
        header = data[max(start - 1000, 0) : start].rpartition(b" obj")[2]
        if b"/Image" in header or b"/Fl" not in header:
            continue
        try:
            size = len(zlib.decompressobj().decompress(view[start:end], _LARGEST_STREAM))
        except zlib.error:
            is_damaged, size = not is_encrypted, 0
        if size == _LARGEST_STREAM:
            most = limits.in_megabytes(_LARGEST_STREAM)
            raise source.error(f"has a part that unpacks to over {most}, the limit for a PDF")
    if is_damaged:
        source.warn("a part of the PDF is damaged, so text may be missing; download it again")


def _properties(pdf: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        return {key: pdf.get_metadata_value(key) for key in ("Title", "Subject", "doi")}
    except UnicodeError:
        return {}


def _pages(source: Source, pdf: pypdfium2.PdfDocument) -> list[Page]:
    count = len(pdf)
    if count > limits.PDF_PAGES:
        raise source.error(f"has {count:,} pages; the limit is {limits.PDF_PAGES:,}")
    pages: list[Page] = []
    length = 0
    for number in range(1, count + 1):
        source.show_progress()
        try:
            page = pdf[number - 1]
            text_page = page.get_textpage()
        except pypdfium2.PdfiumError:
            raise source.error(f"page {number}: is damaged; download the PDF again") from None
        length += text_page.count_chars()
        if length > MAX_DOCUMENT_LENGTH:
            most = f"{MAX_DOCUMENT_LENGTH:,}"
            raise source.error(f"has over {most} characters, the limit for a document; split it")
        pages += text_of(text_page, page.get_bbox(), number)
        page.close()
    return pages


def check_text(source: Source, pages: list[Page], count: int) -> None:
    """A scan has no text but its stamps, which go with the margins, and perhaps a cover sheet."""
    text = "".join(run.text for page in pages for run in page.runs)
    blank = count - len({page.number for page in pages if page.runs})
    if not text or blank >= 0.8 * count:
        where = f" on {blank:,} of its {count:,} pages" if text else ""
        raise source.error(f"is a PDF with no text{where}; {_SCAN}")
    if sum(map(str.isalnum, text)) < 0.4 * len(text):
        raise source.error(
            "is a PDF whose text comes out as symbols; run text recognition (OCR) on it"
        )
    if blank >= count / 3:
        source.warn(f"{blank:,} of {count:,} pages have no text; {_SCAN}")
