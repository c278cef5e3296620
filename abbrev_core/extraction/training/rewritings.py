"""Other ways to write a pair that a text defines in brackets. Each row gives generated examples."""

import random
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from abbrev_core.extraction.alignment.substitutions import SUBSTITUTIONS
from abbrev_core.extraction.candidates.spelling import spells
from abbrev_core.extraction.candidates.vocabulary import WORDS
from abbrev_core.extraction.rules import Forms
from abbrev_core.extraction.tables import operations as op

_INITIAL = re.compile(r"(?<![^\W_])[^\W_]")
_LAST_PART = re.compile(r"(.{6,}?)[ -]((?:type )?\d+|alpha|beta|gamma|[α-ω]|II+)")
_LAST_WORD = re.compile(
    r"(\S+ .+) "
    r"(receptors?|inhibitors?|index|scale|score|syndrome|test|ratio|rate|assay|analysis|system|time)"
)
_WORD = re.compile(r"[^\W\d_]{5}")
_PLAIN_WORDS = re.compile(r"[a-z]{4,}(?:[ -][a-z]{4,}){1,3}")
_LOCANTS = ("[2,3]-", "(S)-", "[1,2,4]-", "(+)-", "[3H]-", "(1,4)-")
_METALS = [row for row in SUBSTITUTIONS if row.operation == op.ELEMENT and len(row.short) == 2]
_IONS = [row for row in SUBSTITUTIONS if row.operation == op.ION and row.long.endswith("e")]
_BRACKET = "{L} ({S})"


class Rewriting(NamedTuple):
    # Gives the new short and long form, or None for a pair that does not suit.
    change: Callable[[str, str], Forms | None]
    # Ways to write S and L. S2 and L2 are another pair, D has a word for each of `inner_capitals`,
    # and I is a word with L's initial. What follows "|" goes at the end of the text.
    patterns: tuple[str, ...] = (_BRACKET,)
    # Whether the result defines S at all.
    defines: bool = True
    weight: float = 1.0


def is_initials(short: str, long: str) -> bool:
    return "".join(_INITIAL.findall(long)).lower() == short.removesuffix("s").lower()


def inner_capitals(short: str, long: str) -> list[str]:
    """The short form's capitals that are the initial of none of the long form's words."""
    spare = Counter(filter(str.isupper, short)) - Counter("".join(_INITIAL.findall(long)).upper())
    return [*spare.elements()]


def _with_inner_capitals(short: str, long: str) -> Forms | None:
    """As "intravascular ultrasound (IVUS)", whose V and S may start earlier words by chance."""
    is_plain = short.isalpha() and short.isupper() and spells(short, long)
    return (short, long) if is_plain and len(inner_capitals(short, long)) > 1 else None


def _same(short: str, long: str) -> Forms | None:
    return short, long


def _initials(short: str, long: str) -> Forms | None:
    return (short, long) if is_initials(short, long) else None


def _last_part_first(short: str, long: str) -> Forms | None:
    found = _LAST_PART.fullmatch(long)
    if not found or not short.endswith(found[2].removeprefix("type ")):
        return None
    if found[2].isdigit():
        return short, f"type {found[2]} {found[1]}"
    return short, f"{found[2]}{' ' if ' ' in found[2] else '-'}{found[1]}"


def _last_word_first(short: str, long: str) -> Forms | None:
    found = _LAST_WORD.fullmatch(long)
    link = ("for", "of", "for")[len(long) % 3]
    return (short, f"{found[2]} {link} {found[1]}") if found and is_initials(short, long) else None


def _last_word_first_and_hidden(short: str, long: str) -> Forms | None:
    """The hard case, in which the moved word's initial is also inside the word that is now last."""
    *words, last = long.split(" ")
    is_hard = len(words) > 1 and last[:1] in words[-1][1:] and is_initials(short, long)
    return (short, f"{last} {('for', 'of')[len(long) % 2]} {' '.join(words)}") if is_hard else None


def _first_word_last(short: str, long: str) -> Forms | None:
    first, _, rest = long.partition(" ")
    if not (" " in rest and first.isalpha() and is_initials(short, long)):
        return None
    ways = f"{rest}, {first}", f"{rest} of the {first} type", f"{rest} of {first}"
    return short, ways[len(long) % 3]


def _with_inner_bracket(short: str, long: str) -> Forms | None:
    *words, last = long.split(" ")
    if len(words) < 2 or not is_initials(short, long):
        return None
    return short, f"{' '.join(words)} ({short.removesuffix('s')[:-1]}){' -'[len(long) % 2]}{last}"


def _after_a_slash(short: str, long: str) -> Forms | None:
    """As in "calcium/calmodulin kinase (CK)": a long form does not start inside such a token."""
    return (short, f"{long[:2]}{long[:3:-1].split()[0]}/{long}") if _WORD.match(long) else None


def _with_locant(short: str, long: str) -> Forms | None:
    return (short, _LOCANTS[len(long) % len(_LOCANTS)] + long) if long[:6].islower() else None


def _as_symbol(short: str, long: str) -> Forms | None:
    """As "maximum plasma concentration (Cmax)": the last word's initial, then the first word."""
    if not _PLAIN_WORDS.fullmatch(long):
        return None
    words = re.split("[ -]", long)
    two_initials = words[0][0] + words[1][0] if len(words) > 2 else words[0][:3]
    subscript = (words[0][:3], words[0][:3], words[0][0], two_initials)[len(long) % 4]
    return (words[-1][0].upper() + subscript, long) if subscript != "s" else None


def _as_hidden_symbol(short: str, long: str) -> Forms | None:
    """The hard case of "melting temperature (Tm)", whose "m" is also inside the last word."""
    last = long.split(" ")[-1]
    is_hard = _PLAIN_WORDS.fullmatch(long) and long[0] in last[2:] and long[0] not in "s" + last[1]
    return (last[0].upper() + long[0], long) if is_hard and "-" not in last else None


def _as_gene(short: str, long: str) -> Forms | None:
    """As "eIF3" for "initiation factor": more characters stand around the initials."""
    name = "ehmp"[len(long) % 4] + short + str(len(long) % 7 + 1)
    return (name, long) if short.isupper() and is_initials(short, long) else None


def _with_version(short: str, long: str) -> Forms | None:
    number = f"{1 + len(long) % 4}.{len(short) % 2}"
    mark, word = (("", " version"), ("v ", " version"), ("", ""), ("v", " version"))[len(long) % 4]
    return (f"{short} {mark}{number}", f"{long}{word} {number}") if len(short) > 2 else None


def _with_a_value(short: str, long: str) -> Forms | None:
    """As in "odds ratio (OR 1.4)"."""
    return (f"{short} {len(long) % 9}.{len(short)}", long) if len(short) < 4 else None


def _reversed_letters(short: str, long: str) -> Forms | None:
    """A short form that has little to do with its long form, as many in authors' lists have."""
    return (short[::-1].upper() + "XZ2"[len(long) % 3], long) if short.isalpha() else None


def _unrelated(short: str, long: str) -> Forms | None:
    """A code, and a description of what it stands for."""
    chance = random.Random(long)
    code = chance.choice("BGQXZ") + chance.choice(("", "W", "k")) + str(chance.randrange(99))
    return code, chance.choice(("{}", "the {} of group 2 in this study", "a kind of {}")).format(
        long
    )


def _as_brand(short: str, long: str) -> Forms | None:
    """A made-up name that starts as the word does."""
    word = long.split(" ")[0].lower()
    return (word[:7].upper(), word) if len(word) > 9 and word.isalpha() else None


def _as_trade_mark(short: str, long: str) -> Forms | None:
    word = long.split(" ")[0].lower()
    return ((word[:5] + word[-2:]).title(), word) if len(word) > 8 and word.isalpha() else None


def _as_salt(short: str, long: str) -> Forms | None:
    """A made-up compound, as "copper sulfate (Cu2SO4)". The pair only seeds the choice."""
    chance = random.Random(long)
    metal, ion = chance.choice(_METALS), chance.choice(_IONS)
    counts = (
        chance.choice(("", "", "2")),
        chance.choice(("", "2", "3")) if ion.short.isalpha() else "",
    )
    return f"{metal.short}{counts[0]}{ion.short}{counts[1]}", f"{metal.long} {ion.long}"


def _as_spaced_formula(short: str, long: str) -> Forms | None:
    """As text from a PDF has "H 2 O 2"."""
    formula, name = _as_salt(short, long) or ("", "")
    return (re.sub(r"(\d)", r" \1 ", formula).strip(), name) if formula[-1].isdigit() else None


def _as_unit(short: str, long: str) -> Forms | None:
    """As in "mean length (ml)", where a unit's letters match by chance."""
    is_unit = short.lower() in WORDS["metric_unit"].split()
    return (short.lower(), long) if is_unit and is_initials(short, long) else None


def _as_people(short: str, long: str) -> Forms | None:
    """As in "two reviewers (TR and AB)"."""
    chance = random.Random(long)
    people = chance.choice([word for word in WORDS["people"].split() if word.endswith("rs")])
    number = chance.choice(("two", "three", "both", "independent"))
    return (number[0] + people[0]).upper(), f"{number} {people}"


def _as_panel(short: str, long: str) -> Forms | None:
    word = long.split(" ")[-1]
    return (word[0].upper(), word) if word[0] in "bcde" else None


REWRITINGS = (
    Rewriting(_same, ("{L}, {S},", "{L} — {S} —", "{L} - {S} -")),
    Rewriting(_same, ("{L}, or {S},", "{L} or {S}", "{L}, {S},")),
    Rewriting(
        _same,
        ("{L}, termed {S},", "{L}, also known as {S},", "{L}, hereafter {S},", "{L} called {S}"),
    ),
    Rewriting(_same, ("{S}, {L},", "{S}, or {L},", "{S} — {L} —")),
    Rewriting(
        _same,
        ("{S}| {S} stands for {L}.", "{S}| Here {S} denotes {L} in all cases.", "{S}| {S} = {L}."),
    ),
    Rewriting(_same, ("{S}| {S}, {L}; {S2}, {L2}.", "{S}| {S2}: {L2}; {S}: {L}.")),
    Rewriting(_same, ("{L} and {L2} ({S} and {S2})", "{L2} and {L} ({S2} and {S})")),
    Rewriting(_same, ("{L} 120 ({S})", "{L} 34 ({S})")),
    Rewriting(_same, ("{S2}/{S} ({L})",)),
    Rewriting(_same, ("{L} ({S2} or {S})", "{L} ({S} or {S2})")),
    Rewriting(
        _reversed_letters,
        ("{S}| Abbreviations: {S}, {L}; {S2}, {L2}.", "{S}|\nAbbreviations\n{S}\t{L}\n"),
        weight=4,
    ),
    Rewriting(_same, ("{S}|\nAbbreviations\n{S}\t{L}\n", "{S}|\nAbbreviations\n{L}\t{S}\n")),
    Rewriting(_unrelated, ("{S}|\nAbbreviations\n{S}\t{L}\n",), weight=4),
    Rewriting(_last_part_first),
    Rewriting(_last_word_first, weight=2),
    Rewriting(_last_word_first_and_hidden, weight=2),
    Rewriting(_first_word_last, weight=2),
    Rewriting(_with_inner_capitals, ("{D} on {L} ({S})", "{D} of {L} ({S})"), weight=2),
    Rewriting(_initials, ("the {I} {L} ({S})",)),
    Rewriting(_after_a_slash),
    Rewriting(_with_inner_bracket),
    Rewriting(_with_locant),
    Rewriting(_as_symbol, weight=2),
    Rewriting(_as_hidden_symbol, weight=2),
    Rewriting(_with_version),
    Rewriting(_as_salt, weight=2),
    Rewriting(_as_spaced_formula, (_BRACKET, "{S} ({L})")),
    Rewriting(_as_unit, defines=False, weight=2),
    Rewriting(_as_people, ("{L} ({S} and {S2})", "{L} ({S}, {S2})"), defines=False),
    Rewriting(_as_panel, ("(a), (b), (c), (d) and the {L} ({S})",), defines=False),
    Rewriting(_with_a_value, defines=False),
    Rewriting(_as_brand, ("{S} ({L})",), defines=False),
    Rewriting(_as_trade_mark, ("{S}® ({L})", "{S}™ ({L})"), defines=False, weight=2),
    Rewriting(
        _same,
        ("{L} ({S}, Madison, WI)", "{L} ({S}, Basel, Switzerland)", "{L} ({S}, Palo Alto, CA)"),
        defines=False,
        weight=2,
    ),
    Rewriting(_initials, ("{L} {S}",), weight=0.1),
    Rewriting(_as_gene, ("{L} {S}",), weight=0.6),
)
