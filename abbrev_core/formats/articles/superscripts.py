"""Leaving out the raised marks of citations and notes, which would stick to words."""

import re

from abbrev_core.records import BlockKind

# Readers put these into their text. XML cannot hold control characters, so none is a real one.
MARK = "\x01"
_UP, _DOWN = "\x02", "\x03"

_RAISED = re.compile(f"{_UP}([^{_UP}{_DOWN}]*){_DOWN}")
_MARKS = re.compile(rf"\[{MARK}(?:[,–−\s-]*{MARK})*\]|{MARK}(?:[,–−\s-]*{MARK})*")
NUMBERS = re.compile(r"\s*[\[(]?[1-9]\d{0,2}(?:\s?[,–−-]\s?\d{1,3})*,?[\])]?\s*")
_NOTE_MARK = re.compile(r"\s*(?:[a-z*∗†‡§¶#]|[*∗†‡§¶#]+|[a-z]{2})(?:,\s?[a-z*∗†‡§¶#])*\s*")
_LAST_WORD = re.compile(r"[^\W\d_][\w-]*$")
_PUNCTUATED = re.compile(r"(?:[^\s\d][,;:]|\S[.?!]|[^\d\s][”’\"]|\bet al\. |\w[)\]])$")
_ISOTOPE = re.compile(r"m?[A-Z][a-z]?(?![A-Za-z])")
_RESIDUE = re.compile(
    "(?:Ala|Arg|As[np]|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)$"
)


def raised(text: str) -> str:
    """A superscript of which the file does not say whether it is a mark."""
    return f"{_UP}{text}{_DOWN}"


def _is_citation(before: str, text: str, after: str) -> bool:
    """True of "Examination¹²" and "disease.³"; false of "m²", "10⁵", "Ser⁴⁷³" and "¹⁴C"."""
    if not NUMBERS.fullmatch(text) or _ISOTOPE.match(after):
        return False
    if _PUNCTUATED.search(before):
        return True
    word = _LAST_WORD.search(before)
    if not word or _RESIDUE.search(before):
        return False
    is_power = text.strip() in ("2", "3")
    return len(word[0]) > (3 if is_power and word[0].islower() else 2 if is_power else 1)


def _is_note_mark(kind: BlockKind, before: str, text: str, after: str) -> bool:
    if kind == "note" and not before[-1:].strip():
        return bool(_NOTE_MARK.fullmatch(text) or (text.isdigit() and not _ISOTOPE.match(after)))
    is_word_end = not after[:1].isalnum()
    is_number = before.rstrip()[-1:].isdigit()
    return (
        kind == "table_row"
        and is_word_end
        and bool(_NOTE_MARK.fullmatch(text))
        and (is_number or not re.fullmatch("[a-z]{2}", text))
    )


def without_marks(text: str, kind: BlockKind, *, citations_are_linked: bool = False) -> str:
    """The text without its marks. Other superscripts stay, on the line."""
    if text.isprintable():
        return text
    text = text.replace(_DOWN + _UP, "")

    def lowered(found: re.Match[str]) -> str:
        start, end = found.span()
        around = text[max(start - 20, 0) : start], found[1], text[end : end + 4]
        is_mark = _is_note_mark(kind, *around) or (
            not citations_are_linked and _is_citation(*around)
        )
        return MARK if is_mark else found[1]

    lowered_text = _RAISED.sub(lowered, text).replace(_UP, "").replace(_DOWN, "")
    pieces = _MARKS.split(lowered_text)
    # Where a mark was all that parted two words, a space does.
    return "".join(
        f" {piece}" if before[-1:].isalpha() and piece[:1].isalpha() else piece
        for before, piece in zip(["", *pieces], pieces, strict=False)
    )
