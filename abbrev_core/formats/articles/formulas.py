"""Formulas as plain text, so that TNF-α is one form however it was typeset."""

import re
import unicodedata
from functools import lru_cache

# Unicode's mathematical letters and digits, and the few that it keeps in an older block.
_MATHEMATICAL = re.compile("[\U0001d400-\U0001d7ffℎℬℰℱℋℐℒℳℛℯℊℴ]")
_PREAMBLE = re.compile(r"\A.*\\begin\s*\{document\}|\\end\s*\{document\}.*", re.S)
# The library drops the commands that it does not know: \upbeta, \varDelta, \mbox.
_OTHER_GREEK = re.compile(r"\\(?:up(?!silon|arrow|down|lus|harpoon)|var(?=[A-Z]))")
_WRAPPER = re.compile(r"\\(?:[hm]box|textsf|texttt|mathop|(?:no)?limits)(?![a-z])\s*")
_SCRIPT = re.compile(r"\s*[_^]\s*")
# A longer one is an equation, and no part of a word.
_LONGEST_FORMULA = 300


def plain_letters(text: str) -> str:
    """𝛼 becomes α, and 𝐱 becomes x."""
    if text.isascii():
        return text
    return _MATHEMATICAL.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def from_tex(tex: str) -> str:
    """A formula on one line. PubMed Central wraps each in a whole document."""
    formula = _PREAMBLE.sub("", tex).strip().strip("$")
    return _converted(formula) if len(formula) <= _LONGEST_FORMULA else " "


@lru_cache(maxsize=4096)
def _converted(formula: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        text = LatexNodes2Text().latex_to_text(_WRAPPER.sub("", _OTHER_GREEK.sub(r"\\", formula)))
    except Exception:
        # On a command that lacks its arguments, the library raises errors of any kind.
        return " "
    return unicodedata.normalize("NFKC", _SCRIPT.sub("", text)).strip()
