"""From the codes that a PDF gives its glyphs to the letters that a reader sees."""

import re
import unicodedata
from string import ascii_uppercase, digits

from abbrev_core.formats.articles.symbol_font import FROM_PRIVATE_AREA

SPELLING: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), 0xFFFE, 0xFFFF]),
    **FROM_PRIVATE_AREA,
    # Ligatures.
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    # Adobe's glyph list has old-style digits and small capitals in the private area.
    **dict(enumerate(digits, 0xF730)),
    **dict(enumerate(ascii_uppercase, 0xF761)),
}
_ACCENTS = dict(zip("¨´ˆ˜ˇ", "\u0308\u0301\u0302\u0303\u030c", strict=True))
# Before other letters, an acute accent is an apostrophe or a prime: "Crohn´s", "5´UTR".
_LOOSE_ACCENT = re.compile("[¨ˆ˜ˇ][A-Za-zı]|(?<!\\d)´[aeiouıAEIOU]")


def _composed(found: re.Match[str]) -> str:
    accent, letter = found[0][0], found[0][1].replace("ı", "i")
    whole = unicodedata.normalize("NFC", letter + _ACCENTS[accent])
    return whole if len(whole) == 1 else found[0]


def with_accents(text: str) -> str:
    """TeX draws an accent and then its letter: "Sj¨ogren"."""
    return _LOOSE_ACCENT.sub(_composed, text)
