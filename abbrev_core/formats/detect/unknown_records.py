"""Noticing records in a layout that is not known, which would become one long document."""

import re
from collections import Counter

from abbrev_core.formats.streams.source import Source

# A code such as "AB  - ", "%X " or "TI ", or a name such as "Title: " or "[Title] ".
_LINE_TAG = re.compile(
    r"(?P<code>%\S|[#$.@\\][A-Z@*!\d]{1,3}|[A-Z][A-Z\d]{1,3})(?: *[:=|]+|-?(?=\s))"
    r"|[\[{<]?(?P<name>[^\W\d][\w ()/-]{1,30}?)(?: *[:=]|[\]}>]:?|\t| +- )"
    r"|(?P<alone>[A-Z][\w ]{2,24})$"
)
_CITATION_TAG = re.compile(r"title|authors?|author\(s\)|abstract|journal|doi|source|pmid|ui", re.I)
# The share of a file's lines that begin with a repeated tag, from which it is not prose.
_TAGGED_SHARE = 0.3
_SUMMARY_LINE = re.compile(r"^\d+[.:] .{20,2000}?\bPMID:\s+\d", re.M | re.S)


def _repeated_tags(text: str) -> tuple[str, bool, bool]:
    """The tags that repeat, whether that may mean records, and whether it surely does."""
    lines = text.lstrip("\ufeff").splitlines()
    # An indented line goes on with the field above it.
    lines = [line for line in lines if line[:1].strip()] or lines
    # A row of a paper's table begins with a name too.
    tags = filter(None, (_LINE_TAG.match(line.strip()) for line in lines if line.count("\t") < 2))
    counts = Counter((tag.lastgroup, tag[tag.lastgroup or 0]) for tag in tags)
    repeated = [tag for tag, count in counts.items() if count > 1]

    def fill_the_text(some: list[tuple[str | None, str]]) -> bool:
        return len(some) > 1 and sum(counts[tag] for tag in some) >= _TAGGED_SHARE * len(lines)

    is_dense = fill_the_text(repeated)
    cites = sum(bool(_CITATION_TAG.fullmatch(name)) for _, name in repeated) > 1
    has_codes = fill_the_text([tag for tag in repeated if tag[0] == "code"])
    names = ", ".join(name for _, name in repeated[:5])
    seen = f"looks like tagged records ({names}) in a layout that is not known"
    return seen, is_dense or cites, is_dense and (cites or has_codes)


def check_plain_text(source: Source) -> None:
    """Refuse what is surely records, and warn of what may be."""
    text = source.first_block.decode(errors="ignore")
    seen, maybe, surely = _repeated_tags(text)
    if surely:
        advice = "export them as RIS or CSV or, if it is plain text, say --format text"
        raise source.error(f"{seen}; {advice}")
    if maybe:
        source.warn(f"{seen}, and is read as one document")
    elif len(_SUMMARY_LINE.findall(text)) > 1:
        source.warn("looks like PubMed's list of citations, and is read as one document")


def check_article(source: Source, text: str) -> None:
    """Databases also export their records as Word files and web pages."""
    seen, _, surely = _repeated_tags(text)
    if surely:
        source.warn(f"{seen}, and is read as one document; export them as RIS instead")
