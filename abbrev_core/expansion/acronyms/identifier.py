"""Whether a word, taken alone, is an acronym: naive Bayes, then rules, then what curators said."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from math import log
from typing import NamedTuple, Self

from abbrev_core.expansion.language.words import dictionary
from abbrev_core.json_text import decode, encode
from abbrev_core.paths import resource_path

THRESHOLD = 0.66
# A word's verdict is changed everywhere once this many more documents speak for it than against.
_DOCUMENTS_FOR_A_RULE = 2
# Labels and codes: a letter with a number, a mutation, a registry number, a base sequence.
_CODE = re.compile(r"\d*[^\W\d]\d*|[A-Z]\d{2,}[A-Z]|.*\d{4}.*|\d+(?:del|ins|dup).*|[ACGT]{6,}")


class Features(NamedTuple):
    in_parentheses: bool
    in_dictionary: bool
    mostly_capitals: bool
    mostly_consonants: bool


def features(word: str, in_parentheses: bool) -> Features:
    letters = [character for character in word if character.isalpha()]
    capitals = sum(letter.isupper() for letter in letters)
    consonants = sum(letter not in "aeiouAEIOU" for letter in letters)
    enough = THRESHOLD * max(len(letters), 1)
    return Features(
        in_parentheses, word.lower() in dictionary(), capitals >= enough, consonants >= enough
    )


def _mixed_case_acronym(word: str) -> bool:
    """HbA1c and miRNA, but not McDonald."""
    capitals = sum(character.isupper() for character in word)
    letters = sum(character.isalpha() for character in word)
    return capitals > 1 and (2 * capitals >= letters or bool(re.search("[A-Z]{3}", word)))


@dataclass(frozen=True)
class Identifier:
    # For other words and then for acronyms: how many were seen, and how many had each feature.
    counts: tuple[tuple[int, ...], tuple[int, ...]] = ((0,) * 5, (0,) * 5)
    # Words that curators have ruled to be acronyms, or to be none, wherever they stand.
    rules: Mapping[str, bool] = field(default_factory=dict)

    @staticmethod
    @cache
    def shipped() -> "Identifier":
        return Identifier.from_json(resource_path("expansion/identifier.json").read_bytes())

    @classmethod
    def from_json(cls, data: bytes | str) -> Self:
        stored = decode(data)
        return cls((tuple(stored["words"]), tuple(stored["acronyms"])), stored["taught"])

    def to_json(self) -> str:
        words, acronyms = self.counts
        return encode({"words": words, "acronyms": acronyms, "taught": self.rules}).decode()

    def trained(
        self, examples: Iterable[tuple[Features, bool]], verdicts: Iterable[tuple[str, bool]] = ()
    ) -> Self:
        """With these examples added to its counts. `verdicts` has one entry a word and document."""
        counts = [list(row) for row in self.counts]
        for (present, is_acronym), number in Counter(examples).items():
            for column, has in enumerate((True, *present)):
                counts[is_acronym][column] += number * has
        balance: Counter[str] = Counter()
        for word, is_acronym in verdicts:
            balance[word] += 1 if is_acronym else -1
        rules = {
            word: net > 0 for word, net in balance.items() if abs(net) >= _DOCUMENTS_FOR_A_RULE
        }
        return type(self)((tuple(counts[0]), tuple(counts[1])), {**self.rules, **rules})

    def log_odds(self, present: Features) -> float:
        """The classifier's log odds for an acronym, with add-one smoothing."""

        def joint(total: int, *having: int) -> float:
            return log(total + 1) + sum(
                log(((count if has else total - count) + 1) / (total + 2))
                for count, has in zip(having, present, strict=True)
            )

        return joint(*self.counts[True]) - joint(*self.counts[False])

    @cached_property
    def _acronym_features(self) -> set[Features]:
        every = (Features(*values) for values in product((False, True), repeat=4))
        return {present for present in every if self.log_odds(present) > 0}

    def by_the_paper(self, word: str, in_parentheses: bool) -> bool:
        """The classifier and the two rules of Bracewell, Ren and Kuroiwa."""
        if word.islower() and in_parentheses:
            return False
        if word.isupper() and len(word) > 1:
            return True
        return features(word, in_parentheses) in self._acronym_features

    def is_acronym(self, word: str, in_parentheses: bool = False) -> bool:
        if word in self.rules:
            return self.rules[word]
        if _CODE.fullmatch(word):
            return False
        return self.by_the_paper(word, in_parentheses) or _mixed_case_acronym(word)
