"""Turning the HTML, JATS or LaTeX that databases leave in a title or an abstract into text."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from html.entities import html5

# No HTML parser will do: it would take "p<n and q>m" for a tag, and "&para" for a pilcrow.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|(\w{2,32}));")
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<prefix>[a-z]+:)?(?P<name>[a-z][\w-]*+)"
    r"""(?P<attributes>(?:\s++[\w:.-]++\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++))*+)"""
    r"\s*(?P<empty>/?)>",
    re.I,
)
_INLINE = frozenset({"i", "em", "italic", "bold", "strong", "sub", "sup", "inf", "scp", "span"})
_BLOCK = re.compile(r"p|br|hr|div|sec|section|li|list-item|t[rdh]|para|abstract(text)?|break")
_HEADING = re.compile(r"<((?:[a-z]+:)?(?:h[1-6]|title|st))\b[^<>]*>(.{0,200}?)</\1>", re.I | re.S)
_LABEL = re.compile(r"""\blabel=["']([^"']+)""", re.I)
# Comments, and the TeX that repeats a formula's MathML.
_UNSPOKEN = re.compile(
    r"<!--.{0,500}?-->|<!\[CDATA\[|(?<!\[)\]\]>(?=\s*(?:<|$))"
    r"|<((?:\w+:)?(?:annotation|tex-math(?=[^<]{0,200}\\documentclass)))\b[^<>]*>[^<]*</\1>",
    re.S,
)
# Crossref indents its tags, which would part "CO" from its "2".
_INDENTED_SCRIPT = re.compile(r"\s*\n\s*(?=<(?:\w+:)?su[bp]>)")
_GAP = "\0"
# An export of an export has "&amp;lt;i&amp;gt;".
_MOST_ESCAPINGS = 3


def without_markup(text: str) -> str:
    if "&" in text:
        for _ in range(_MOST_ESCAPINGS):
            text = _ENTITY.sub(_character, text)
    if "<" not in text or ">" not in text:
        return text
    marked = _HEADING.sub(_heading, _INDENTED_SCRIPT.sub("", _UNSPOKEN.sub("", text)))
    closed = {tag["name"].lower() for tag in _TAG.finditer(marked) if tag["closes"]}
    plain = _TAG.sub(lambda tag: _in_place_of(tag, closed), marked)
    if plain == text:
        return text
    pieces = filter(None, map(str.strip, plain.split(_GAP)))
    return " ".join(pieces)


def _character(entity: re.Match[str]) -> str:
    return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])


def _heading(heading: re.Match[str]) -> str:
    """As PubMed labels a section. A heading that only says "Abstract" is dropped."""
    words = _TAG.sub("", heading[2]).strip().rstrip(":.")
    return _GAP if words.lower() in ("", "abstract") else f"{_GAP}{words}:{_GAP}"


def _in_place_of(tag: re.Match[str], closed: set[str]) -> str:
    name = tag["name"].lower()
    if _BLOCK.fullmatch(name):
        label = _LABEL.search(tag["attributes"])
        return f"{_GAP}{label[1]}:{_GAP}" if label and label[1] != "UNLABELLED" else _GAP
    # Physicists write a mean as <k>.
    is_tag = name in closed or name in _INLINE or tag["prefix"] or tag["empty"] or name == "img"
    return "" if is_tag else tag[0]


def without_markdown_escapes(text: str) -> str:
    """ClinicalTrials.gov writes "\\<" for "<"."""
    return re.sub(r"\\([<>\[\]*_~^&#`])", r"\1", text)


# Whole abstracts are not given to the LaTeX library. Databases do not escape % and &, after
# which it drops the rest of the line, and it drops the argument of a macro that it does not know.
# Nor do they escape $, so a sum of money must not open a formula.
_FORMULA = re.compile(
    r"(?<!\\)\$(?! ?\d[\d.,]*(?:[;)]|(?<=[.,]) [A-Za-z]{2}| [a-z]{2}|/[a-z]{3}))"
    r"(?=[^$]*[\\^_]|[^\d\s,)/][^$\s]*\$)([^$]{1,300}?)(?<![\\ ])\$"
)
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_LATEX = re.compile(
    r"""(?P<accent>\\['"`^~=.](?:\{\\?[a-zA-Z]\}|\\[ij]\b ?|[a-zA-Z])"""
    r"|\\[cuvHkrdb](?:\{\\?[a-zA-Z]\}| [a-zA-Z]))"
    r"|\\(?:hspace|vspace|cite[a-z]*|label)\{[^{}]*\}(?P<unspoken>)"
    r"|\\(?P<macro>[a-zA-Z]+)(?P<after>\{\}| |(?=(?P<argument>\{))|)"
    r"|\\(?P<escaped>[\W_])"
    r"|[{}]|``|''|(?<=[\w.])~(?=[\w\\({])|(?<=\d)--(?=\d)"
)
_LIGATURES = {"``": "“", "''": "”", "~": " ", "--": "–"}
_ESCAPED = {"\\": " ", ",": " ", ";": " ", ":": " ", "-": "", "/": "", "!": "", "(": "", ")": ""}
_STYLES = re.compile(r"it|bf|em|rm|sc|sl|tt|sf|left|right|relax|\w+(shape|series|family)")


def without_latex(text: str) -> str:
    if "$" in text:
        text = _FORMULA.sub(_in_place_of_formula, text)
    return _LATEX.sub(_in_place_of_latex, text)


def _in_place_of_formula(found: re.Match[str]) -> str:
    return "{" + re.sub(r"(?<!\\)[_^]", "", _FRACTION.sub(r"\1/\2", found[1])) + "}"


def _in_place_of_latex(found: re.Match[str]) -> str:
    if found["accent"]:
        return _converted(re.sub(r"\\([ij])", r"\1", found["accent"]).rstrip())
    if found["unspoken"] is not None:
        return " " if "space" in found[0][:8] else ""
    if escaped := found["escaped"]:
        return _ESCAPED.get(escaped, escaped)
    if not (macro := found["macro"]):
        # Two primes after a number are no quotation mark, as in 5''.
        is_prime = found[0] == "''" and "``" not in found.string
        return found[0] if is_prime else _LIGATURES.get(found[0], "")
    if _STYLES.fullmatch(macro) or (found["argument"] and not _symbol(macro)):
        return ""
    # A space ends a macro within a word, as in "Stra\\ss e"; around a sign, it is a space.
    is_spaced = found["after"] == " " and found.string[found.start() - 1 : found.start()] == " "
    return _symbol(macro) + " " * is_spaced if _symbol(macro) else found[0]


@lru_cache(maxsize=1024)
def _converted(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    return unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(latex))


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    spelled = sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    macros = (
        (re.fullmatch(r"(?:\\ensuremath\{)?\\([a-zA-Z]+)\}?", s), code) for code, s in spelled
    )
    known = {macro[1]: chr(code) for macro, code in macros if macro}
    return known | {
        "aa": "å",
        "AA": "Å",
        "lt": "<",
        "gt": ">",
        "le": "≤",
        "ge": "≥",
        "textless": "<",
        "textgreater": ">",
    }


def _symbol(macro: str) -> str:
    """The character that a macro stands for, if it stands for one."""
    known = _symbols()
    return known.get(macro) or known.get(re.sub("^(up|text)", "", macro), "")
