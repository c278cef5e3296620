"""Which spellings name one meaning, and which short forms are one short form."""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import islice

from rapidfuzz.distance import Indel, LCSseq

from abbrev_core.expansion.language.words import LINKING_WORDS, singular, word_set

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa"}
_SPELL_GREEK = str.maketrans(_GREEK)
_NUMBERS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "one": "1", "two": "2", "three": "3"}
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_BRITISH = re.compile(r"[ao](?=e)|(?<=\w\wo)u(?=r)")
# Near spellings that differ in one of these are opposites, or at least two things.
_CONTRAST = re.compile(
    r"hyper|hypo|inter(?!v)|intra(?!v)|extra|micro|macro|endo|exo|abduc|adduc|affer|effer|inspir"
    r"|expir|systol|diastol|\bnon|\bun|\bpre|\bpost|\bfemale|\bleft|\bright"
)
# One spelling may leave these out, as "trinitrotoluene" does its 2,4,6, but may not have others.
_LABEL = re.compile(r"\d+|alpha|beta|gamma|\b[a-h]$")
# The short form inside "SP receptor" or "C. parvum".
_NESTED = re.compile(r"\b(?:[A-Z]{2,}\b|[A-Z]\.)")
_CLOSE_ENOUGH = 0.87
_STEM_LENGTH = 7
# As a last word, each names another thing than the words before it do. Cut to a stem's length.
_OTHER_THINGS = word_set(
    "activat agonist analog antagon antibod blocker deficie inhibit kinase ligand ratio recepto "
    "reducta synthas synthet transpo"
)
# A spelling is compared with this many of the commonest meanings, so that grouping is linear.
_MOST_COMPARED = 60
_TELLING_WORD_LENGTH = 10


def base_form(short_form: str) -> str:
    """The short form without a plural's s."""
    plural = len(short_form) > 2 and short_form[-1] == "s" and short_form[-2].isupper()
    return short_form[:-1] if plural else short_form


def letters_of(short_form: str) -> str:
    return "".join(filter(str.isalpha, base_form(short_form))).lower()


def glossary_key(short_form: str) -> str:
    """What the glossary files a short form under: "TnT", "TNTs" and "T.N.T." stand together."""
    return "".join(_PIECE.findall(base_form(short_form).casefold().translate(_SPELL_GREEK)))


def _words(spelling: str) -> list[str]:
    text = spelling.casefold().replace("'s", "").replace("’s", "").translate(_SPELL_GREEK)
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    words = _PIECE.findall(text)
    kept = [word for word in words if word not in LINKING_WORDS] or words
    return [_NUMBERS.get(word) or _plain(singular(word)) for word in kept]


def _plain(word: str) -> str:
    if len(word) < 4:
        return word
    return _BRITISH.sub("", word).replace("z", "s").replace("ph", "f")


def spelling_key(spelling: str) -> str:
    """Equal for spellings that differ in case, hyphens, number or British spelling alone."""
    return _shape(spelling).key


class _Shape:
    def __init__(self, spelling: str) -> None:
        self.words = words = _words(spelling)
        self.key = "".join(words) or spelling
        self.stems = {word[:_STEM_LENGTH] for word in words}
        self.contrasts = set(_CONTRAST.findall(" ".join(words)))
        self.labels = set(_LABEL.findall(" ".join(words)))
        self.nested = {"".join(_words(word)) for word in _NESTED.findall(spelling)}

    def words_like(self, other: "_Shape") -> bool:
        return self.key == other.key or (
            not self._contradicts(other)
            and Indel.normalized_similarity(self.key, other.key) >= _CLOSE_ENOUGH
            and not (self.key.startswith(other.key) or other.key.startswith(self.key))
        )

    def means(self, other: "_Shape") -> bool:
        if self.key == other.key or self._abbreviates(other) or other._abbreviates(self):
            return True
        return not self._contradicts(other) and (
            self._is_core_of(other)
            or other._is_core_of(self)
            or Indel.normalized_similarity(self.key, other.key) >= _CLOSE_ENOUGH
        )

    def _contradicts(self, other: "_Shape") -> bool:
        return self.contrasts != other.contrasts or bool(
            self.labels - other.labels and other.labels - self.labels
        )

    def _is_core_of(self, other: "_Shape") -> bool:
        """Whether the other adds one modifier, or any words in front (a misplaced left edge).

        An enzyme's inhibitor, though, is not the enzyme.
        """
        if not self.stems <= other.stems:
            return False
        is_end = other.words[-len(self.words) :] == self.words
        added = other.stems - self.stems - other.labels
        if not is_end and (
            len(added) > 1 or other.words[-1][:_STEM_LENGTH] in added & _OTHER_THINGS
        ):
            return False
        return len(self.stems) > 1 or len(self.key) >= _TELLING_WORD_LENGTH

    def _abbreviates(self, other: "_Shape") -> bool:
        """Whether this is the other with a stretch of its words cut down to a short form."""
        if not self.nested or len(self.words) < 2:
            return False
        place = next((i for i, word in enumerate(self.words) if word in self.nested), None)
        if place is None:
            return False
        short = self.words[place]
        before, after = "".join(self.words[:place]), "".join(self.words[place + 1 :])
        stretch = other.key[len(before) : len(other.key) - len(after)]
        return (
            other.key == before + stretch + after
            and stretch[:1] == short[0]
            and LCSseq.similarity(short, stretch) == len(short)
        )


_shape = lru_cache(maxsize=5000)(_Shape)


def same_meaning(first: str, second: str) -> bool:
    """Whether two long forms of one short form are spellings of one meaning."""
    return first == second or _shape(first).means(_shape(second))


def same_wording(first: str, second: str) -> bool:
    """Stricter than `same_meaning`: neither may have a word of substance that the other lacks."""
    return first == second or _shape(first).words_like(_shape(second))


def name_weight(spelling: str, count: int) -> float:
    """As a name, "nitric oxide synthase" is better than a somewhat commoner "NO synthase"."""
    return count / (4 if _NESTED.search(spelling) else 1)


def group_spellings(counts: Mapping[str, int], decided: Container[str] = ()) -> list[list[str]]:
    """The long forms of one short form, by meaning. The best name of each comes first.

    A spelling that a curator `decided` joins only those that are worded like it.
    """
    if len(counts) == 1:
        return [list(counts)]
    groups: list[tuple[_Shape, list[str]]] = []
    by_key: dict[str, list[str]] = {}
    for spelling in sorted(
        counts, key=lambda s: (-name_weight(s, counts[s]), len(s), s.swapcase(), s)
    ):
        shape = _shape(spelling)
        matches = shape.words_like if spelling in decided else shape.means
        # Compared with the first alone, so that no chain of near spellings joins two meanings.
        similar = (group for first, group in islice(groups, _MOST_COMPARED) if matches(first))
        group = (spelling not in decided and by_key.get(shape.key)) or next(similar, None)
        if group is None:
            groups.append((shape, group := []))
        group.append(spelling)
        by_key.setdefault(shape.key, group)
    return [group for _, group in groups]
