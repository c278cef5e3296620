"""An article saved from a browser, without the site's menus and the references."""

import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from lxml import etree

from abbrev_core.formats.articles.assembly import (
    assembled,
    is_references_heading,
    tidied,
    with_captions,
)
from abbrev_core.formats.articles.markup import Role, line_of, parts_of, role_table
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.articles.site_menus import article_in, is_site_heading, words_of_class
from abbrev_core.formats.fields.citation import describe
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source, decode
from abbrev_core.formats.streams.xml_records import Element
from abbrev_core.records import Document, fold

_ROLES = role_table(
    unread="annotation annotation-xml",
    superscript="sup",
    block="body main article section div header footer aside form center address blockquote pre"
    " ul ol li dl table tbody thead tfoot td th details summary hr br",
    paragraph="p",
    heading="h1 h2 h3 h4 h5 h6",
    float="figure",
    caption="caption figcaption",
    row="tr",
    term="dt",
    definition="dd",
)
_NOTE_CLASSES = {"fn", "foot", "footnote", "footnotes", "legend", "tablefoot"}
_OPENINGS = {"abstract", "highlights", "key points", "significance"}
_LABEL = re.compile(r"\s*(?:Fig(?:ure)?\.?|Table)\s*\w{1,3}[.:]?\s*", re.I)
_MHTML = re.compile(r"^Content-Type: multipart/related", re.I | re.M)
# Pictures that are saved inside the page can be most of its size.
_PICTURE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")


def read(source: Source) -> Iterator[Document]:
    page = _parsed(source)
    stated = {
        (tag.get("name") or tag.get("property") or "").lower(): tag.get("content", "")
        for tag in reversed(list(page.iter("meta")))
    }

    def first(*names: str) -> str:
        return next(filter(None, map(stated.get, names)), "")

    meta = describe(
        pmid=first("citation_pmid"),
        doi=first("citation_doi", "prism.doi", "dc.identifier"),
        year=first("citation_publication_date", "citation_date", "dc.date"),
        journal=first("citation_journal_title", "prism.publicationname"),
    )
    title = first("citation_title", "dc.title") or first("og:title") or page.findtext("head/title")
    with source.record("the page"):
        article = article_in(page)
        headings = [line_of(heading, _role) for heading in page.iter("h1")]
        parts = list(with_captions(tidied(parts_of([article], _role))))
        titles = list(tidied(Part("title", text) for text in _titles(title or "", headings)))[:1]
        if not (body := list(_of_the_article(parts, titles))):
            raise source.error("is a web page with no article; save it when the text is showing")
        yield assembled(source, titles + body, meta)


def _parsed(source: Source) -> Element:
    data = source.whole()
    if _MHTML.search(source.head[:3000]) and not source.head.startswith("<"):
        message = email.message_from_bytes(data, policy=email.policy.compat32)
        pages = (part for part in message.walk() if part.get_content_type() == "text/html")
        content = next((part.get_payload(decode=True) for part in pages), None)
        data = content if isinstance(content, bytes) else b""
    text = _PICTURE.sub("", decode(data))
    if len(text) > limits.XML_RECORD:
        most = limits.in_megabytes(limits.XML_RECORD)
        raise source.error(f"is over {most} without its pictures, the limit for a web page")
    if re.search(r"</head>", text, re.I) and not re.search(r"</(body|html)>", text, re.I):
        source.warn(
            "the page has no end tag; if it was saved before it had loaded, text is missing"
        )
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(text.encode(), parser) if text.strip() else None
    for fault in parser.error_log.filter_from_fatals():
        cause = re.sub(r",? (use|try) XML_PARSE_HUGE.*", "", fault.message.strip())
        raise source.error(f"line {fault.line}: the web page cannot be read: {cause}")
    if page is None or page.find("body") is None:
        raise source.error("is a web page with no text")
    return page


def _titles(stated: str, headings: list[str]) -> list[str]:
    """Best first. The stated title may have the site's name added, or markup left in."""

    def letters(text: str) -> str:
        return re.sub(r"<[^>]*>|\W", "", text.casefold())

    names = {letters(name) for name in (stated, *re.split(r"\s[|–—-]\s", stated))}
    return [*(text for text in headings if letters(text) in names), stated, *headings]


def _role(element: Element) -> Role:
    tag = element.tag
    if tag == "a":
        is_link_within = "#" in element.get("href", "") or "ref" in element.get("class", "")
        return "citation" if is_link_within else "inline"
    role = _ROLES.get(tag, "inline")
    if role == "row" and _lays_out_the_page(element):
        return "block"
    if role == "heading" and _LABEL.fullmatch("".join(map(str, element.itertext()))):
        return "label"
    if role in ("block", "paragraph") and (words := words_of_class(element)):
        return "note" if words & _NOTE_CLASSES else "caption" if "caption" in words else role
    return role


def _lays_out_the_page(row: Element) -> bool:
    return len(row) == 1 or next(row.iter("table", "h1", "h2", "h3"), None) is not None


def _of_the_article(parts: list[Part], titles: list[Part]) -> Iterator[Part]:
    """Without the authors and addresses before the abstract, or the sections that the site adds."""
    names = [fold(part.text).strip(":.") for part in parts]
    lengths = list(accumulate(map(len, names), initial=0))
    early = [at for at in range(len(parts)) if lengths[at] <= max(lengths[-1] / 4, 1000)]
    starts = [at for at in early if names[at] in _OPENINGS and parts[at].kind == "heading"]
    starts += [at + 1 for at in early if titles and names[at] == fold(titles[0].text).strip(":.")]
    parts = parts[starts[0] if starts else 0 :]
    top = min((part.level for part in parts if part.level), default=1)
    skipped_level = None
    for part in parts:
        if part.level and (skipped_level is None or part.level <= skipped_level):
            is_skipped = is_references_heading(part.text) or is_site_heading(part.text)
            skipped_level = part.level if is_skipped else None
        if skipped_level is None:
            yield replace(part, level=part.level - top + 1) if part.level else part
