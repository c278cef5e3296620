"""The steps from a PDF to a document, in their order."""

from collections.abc import Iterator

from abbrev_core.formats.articles.assembly import assembled, tidied
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.articles.pdf import citations, structure
from abbrev_core.formats.articles.pdf.columns import columns_of
from abbrev_core.formats.articles.pdf.hyphens import Joiner
from abbrev_core.formats.articles.pdf.lines import lines_of
from abbrev_core.formats.articles.pdf.lists import arrange_lists
from abbrev_core.formats.articles.pdf.margins import without_margins
from abbrev_core.formats.articles.pdf.opening import check_text, pages_and_properties
from abbrev_core.formats.articles.pdf.paragraphs import Typography, paragraphs_of
from abbrev_core.formats.articles.pdf.rejoining import rejoined
from abbrev_core.formats.fields.citation import describe
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document


def read(source: Source) -> Iterator[Document]:
    pages, count, properties = pages_and_properties(source)
    margins = without_margins(pages)
    check_text(source, pages, count)
    columns = [lines_of(rows, page.number) for page in pages for rows in columns_of(page.runs)]
    arrange_lists(columns)
    typography = Typography(columns)
    paragraphs = rejoined([each for lines in columns for each in paragraphs_of(lines, typography)])
    joiner = Joiner([line.text for lines in columns for line in lines])
    for paragraph in paragraphs:
        paragraph.text = "\t".join(map(joiner.joined, paragraph.cells()))

    title = structure.title_among(paragraphs, properties.get("Title", ""), typography.size)
    paragraphs = [each for each in paragraphs if each is not title]
    structure.classify(paragraphs, typography)
    paragraphs = list(citations.without_references(paragraphs))
    meta = describe(doi=citations.own_doi(paragraphs, [*properties.values(), *margins]))
    if source.file_name:
        meta["file"] = source.file_name
    parts = [Part("title", title.text, page=title.page)] if title else []
    parts += [
        Part(each.kind, each.text, each.level, each.page)
        for each in citations.without_imprint(paragraphs)
    ]
    with source.record("the PDF"):
        yield assembled(source, tidied(parts), meta)
