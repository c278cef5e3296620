"""Telling the article on a web page from the site around it, with no rule for any one site."""

import re
from collections import Counter

from lxml import etree

from abbrev_core.formats.articles.markup import check_size
from abbrev_core.formats.streams.xml_records import Element

_NEVER_TEXT = ("script", "style", "template", "svg", "iframe", "select", "textarea", "dialog")
_SITE_TAGS = frozenset({"nav", "footer", "form", "noscript", "menu"})
_SITE_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "toolbar", "tooltip"}
    | {"doc-bibliography", "doc-toc", "alert"}
)
_SITE_CLASS = re.compile(
    r"\b(?:nav|navbar|navigation|menu|sidebar|sidenav|breadcrumbs?|cookies?|consent|banner|share"
    r"|social|toolbar|tooltip|popup|popover|modal|dropdown|ads?|advert\w*|promo|newsletter|login"
    r"|related|recommend\w*|metrics|altmetric|comments|toc|skip|download|sr only|visually ?hidden"
    r"|screen reader|ref list|reflist|references|bibliography|affiliations?|authors? list)\b"
)
_SITE_HEADING = re.compile(
    r"(?:(?:similar|related|recommended|citing) (?:articles|content|papers|research)\b.*|cited by.*"
    r"|this article is cited by|(?:article )?metrics|share(?: this.*)?|about this article"
    r"|cite this article|rights (?:and|&) permissions|(?:reader )?comments|associated data"
    r"|author information|publication types|mesh terms|linkout.*|subjects|downloads?)\W*",
    re.I,
)
_LINK_HOLDERS = ("ul", "ol", "div", "p", "section", "aside", "header")
# A run of text this long, outside any link, is taken for a part of a sentence.
_SHORTEST_PROSE = 60
# What holds more of the page's prose than this is the article, whatever it is called.
_MOST_REMOVED = 0.4
_REMOVED = "removed"


def is_site_heading(text: str) -> bool:
    return bool(_SITE_HEADING.fullmatch(text))


def words_of_class(element: Element) -> set[str]:
    return set(_class_and_id(element).split())


def _class_and_id(element: Element) -> str:
    # A section's id is often made of its heading, such as "related-work".
    is_named_by_heading = element.tag in ("section", "h2", "h3", "h4")
    names = f"{element.get('class', '')} {'' if is_named_by_heading else element.get('id', '')}"
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", names).lower()


class _Amounts:
    """For each element, the characters inside it: all, those of links, and those of prose."""

    def __init__(self, body: Element) -> None:
        self.text: Counter[Element] = Counter()
        self.linked: Counter[Element] = Counter()
        self.prose: Counter[Element] = Counter()
        # In reverse order, children come before their parent.
        for element in reversed(list(body.iter("*"))):
            runs = [len((run or "").strip()) for run in (element.text, *(c.tail for c in element))]
            self.text[element] += sum(runs)
            self.prose[element] += sum(run for run in runs if run >= _SHORTEST_PROSE)
            if element.tag in ("a", "button") and element.get("name") is None:
                self.linked[element], self.prose[element] = self.text[element], 0
            if (parent := element.getparent()) is not None:
                for amounts in (self.text, self.linked, self.prose):
                    amounts[parent] += amounts[element]


def _is_of_the_site(element: Element, amounts: _Amounts) -> bool:
    in_float = next(element.iterancestors("figure", "table"), None) is not None
    if element.tag in _SITE_TAGS and not (in_float and element.tag == "footer"):
        return True
    if element.get("role") in _SITE_ROLES or element.get("aria-hidden") == "true":
        return True
    if element.tag == "button":
        return next(element.iterancestors("p", "h2", "h3", "h4"), None) is None
    if element.tag in _LINK_HOLDERS and amounts.linked[element] > 0.8 * amounts.text[element]:
        return next(element.iter("h1", "h2", "h3", "td"), None) is None
    return element.tag != "a" and bool(_SITE_CLASS.search(_class_and_id(element)))


def article_in(page: Element) -> Element:
    """The element that holds the article. The site's own parts are removed from the page."""
    [body, *_] = page.findall("body")
    etree.strip_elements(body, *_NEVER_TEXT, with_tail=False)
    check_size(body)
    amounts = _Amounts(body)
    for element in list(body.iterdescendants("*")):
        is_minor = amounts.prose[element] <= _MOST_REMOVED * amounts.prose[body]
        if is_minor and _is_of_the_site(element, amounts):
            element.tag = _REMOVED
    etree.strip_elements(body, _REMOVED, with_tail=False)
    prose = _Amounts(body).prose
    named = body.xpath(".//article | .//main | .//*[@role='main']")
    assert isinstance(named, list)
    holders = [e for e in named if isinstance(e, Element) and prose[e] >= 0.8 * prose[body] > 0]
    # The innermost, unless it leaves out the title, and so perhaps the abstract.
    titled = [holder for holder in holders if holder.find(".//h1") is not None]
    return titled[-1] if titled else holders[0] if holders else body
