"""The ways in which a definition can be written. A new one is a row here, and a finder."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from abbrev_core.records import Span

# No long form is sought further back than this many characters.
REACH = 240
# So many of a bracket's parts are read. Each gives at most four windows.
MOST_PARTS = 4


@dataclass(frozen=True)
class Layout:
    name: str
    example: str
    # A layout that it varies. It has that one's feature too, so it needs few examples of its own.
    like: str = ""
    # The long form comes after the short form.
    long_follows: bool = False
    # Punctuation shows where the long form starts, as well as where it ends.
    marked_off: bool = False
    # The long form has several fragments.
    fragments: bool = False
    # The short form opens a bracket, which may be one of a list of brackets that share words.
    opens_bracket: bool = False
    # The text calls it a name, so the short form may be an ordinary word.
    named: bool = False
    # The text calls it an abbreviation: the long form is taken whole, even if it does not align.
    whole: bool = False
    # Mostly something else. Only a network takes it.
    doubtful: bool = False


# Of two readings that align equally well, the paper's model takes the earlier layout.
LAYOUTS: list[Layout] = []


def _add(name: str, example: str, like: str = "", **properties: bool) -> int:
    LAYOUTS.append(Layout(name, example, like, **properties))
    return len(LAYOUTS) - 1


_FOLLOWS: dict[str, Any] = {"long_follows": True, "marked_off": True}
# Found by kernels/brackets.py.
PLAIN = _add("plain", "long form (SF)", opens_bracket=True)
FIRST = _add("first", "long form (SF; more)", opens_bracket=True)
NAMED = _add("named", "long form (termed SF)", named=True)
CUT = _add("cut", "long form (SF or other)")
LATER = _add("later", "long form (more; SF)")
INSIDE = _add("inside", "(long form, SF)", marked_off=True)
REVERSED = _add("reversed", "SF (long form)", **_FOLLOWS)
REVERSED_FIRST = _add("reversed_first", "SF (long form, more)", **_FOLLOWS)
REVERSED_PART = _add("reversed_part", "other/SF (long form)", "reversed", doubtful=True, **_FOLLOWS)
NUMBERED = _add("numbered", "long form 210 (SF)", doubtful=True)
LISTED = _add("listed", "(SF, long form)", **_FOLLOWS)
# Found by coordination.py.
SHARED_TAIL = _add("shared_tail", "long (SF) and other (SF) form", fragments=True)
SHARED_HEAD = _add("shared_head", "long form (SF) and other (SF)", fragments=True)
WITHOUT_INNER = _add("without_inner", "long (LF) form (SF)", fragments=True, doubtful=True)
# Found by enumeration.py.
TOGETHER = _add("together", "one form and another form (OF and AF)")
ALTERNATIVE = _add("alternative", "long form (other or SF)", "cut")
# Found by lists.py.
ENTRY = _add("entry", "Abbreviations: SF, long form", "reversed", whole=True, **_FOLLOWS)
TURNED_ENTRY = _add(
    "turned_entry", "Abbreviations: long form, SF", "inside", whole=True, marked_off=True
)
LEGEND = _add("legend", "SF, long form; SF, long form", "reversed", doubtful=True, **_FOLLOWS)
# Found by kernels/phrases.py.
CALLED = _add("called", "long form, termed SF", "named", named=True)
APPOSED = _add("apposed", "long form, SF,", doubtful=True)
ADJACENT = _add("adjacent", "long form SF", doubtful=True)
APPOSED_AFTER = _add("apposed_after", "SF, long form,", "reversed", doubtful=True, **_FOLLOWS)
DEFINED = _add("defined", "SF stands for long form", "reversed", doubtful=True, **_FOLLOWS)

# Each property by a layout's number, for arrays and kernels.
LONG_FOLLOWS = np.array([layout.long_follows for layout in LAYOUTS])
MARKED_OFF = np.array([layout.marked_off for layout in LAYOUTS])
HAS_FRAGMENTS = np.array([layout.fragments for layout in LAYOUTS])
OPENS_BRACKET = np.array([layout.opens_bracket for layout in LAYOUTS])
IS_NAMED = np.array([layout.named for layout in LAYOUTS])
IS_DOUBTFUL = np.array([layout.doubtful for layout in LAYOUTS])
IS_WHOLE = np.array([layout.whole for layout in LAYOUTS])

# Why a bracket is not taken, and for a mere doubt the name of its feature. A doubted bracket has
# readings, and the ranker weighs the doubt; for any other reason, it has none.
REASONS: list[str] = [""]
DOUBTS: dict[int, str] = {}


def _reason(wording: str, feature: str = "") -> int:
    if feature:
        DOUBTS[len(REASONS)] = feature
    REASONS.append(wording)
    return len(REASONS) - 1


NO_LETTERS = _reason("It holds no letters.")
STATISTIC = _reason("It looks like a statistic or a quantity.")
LABEL = _reason("It looks like a list label or a reference.")
FORMULA = _reason("It looks like part of a formula.")
NO_SHORT_FORM = _reason("Neither the bracket nor the word before it looks like a short form.")
NOT_ROUND = _reason("This model reads round brackets only.")
UNIT = _reason("It looks like a unit of measurement.", "doubt_unit")
PANEL = _reason("It looks like the label of a figure's panel.", "doubt_panel")
INITIALS = _reason("It looks like people's initials.", "doubt_initials")
ADDRESS = _reason("It looks like a supplier or a place.", "doubt_address")
DECIMAL = _reason("It looks like a statistic.", "doubt_decimal")


class Candidate(NamedTuple):
    """A short form, and the fragments of text at whose end its long form would end."""

    short: Span
    window: tuple[Span, ...]
    layout: int


class Proposal(NamedTuple):
    """A site, with its rival candidates."""

    span: Span
    candidates: list[Candidate]


def trimmed(text: str, start: int, end: int, also: str = "") -> Span:
    """The span without white space, or the characters of `also`, at either end."""
    while start < end and (text[start].isspace() or text[start] in also):
        start += 1
    while end > start and (text[end - 1].isspace() or text[end - 1] in also):
        end -= 1
    return start, end


def stretch_before(text: str, position: int, also: str = "") -> Span:
    """The text in which a long form that ends before `position` is sought."""
    return trimmed(text, max(0, position - REACH), position, also)
