"""What can be said of a short form and of its senses before any text is read."""

import re
from collections.abc import Sequence
from math import log, log1p

from rapidfuzz.distance import LCSseq

from abbrev_core.expansion.glossary.senses import (
    DICTIONARY,
    MINED,
    PROJECT,
    SHIPPED,
    SHORT_LIST,
    VARIANT,
    VOCABULARY,
    WRITTEN,
    Sense,
)
from abbrev_core.expansion.language.spellings import letters_of, same_wording, spelling_key
from abbrev_core.expansion.language.surroundings import times_undefined
from abbrev_core.expansion.language.words import dictionary

# Larger counts are scaled down to what the ranker has seen.
_MOST_DOCUMENTS = 2000
_NUMBER = re.compile(r"\d+")


def _times_defined(sense: Sense) -> int:
    return sum(sense.layers.get(layer, 0) for layer in (SHIPPED, PROJECT, MINED))


def form_features(form: str, senses: Sequence[Sense]) -> tuple[float, ...]:
    """They say how likely it is that the form is a name, or has a sense that nobody lists."""
    total = sum(map(_times_defined, senses))
    singles = sum(_times_defined(sense) == 1 for sense in senses)
    length = len(letters_of(form))
    return (
        min(length, 6),
        length < 3,
        form.isupper(),
        form[1:].islower(),
        bool(numbers := _NUMBER.findall(form)),
        any(len(number) > 1 for number in numbers),
        # More often a label than a short form: G1, T0.
        length < 2,
        form.islower(),
        form.lower() in dictionary(),
        log(len(senses)),
        log1p(min(total, _MOST_DOCUMENTS)),
        log((singles + 0.5) / (min(total, _MOST_DOCUMENTS) + 1)),
        # A name such as CD4 is used far more often than it is defined.
        log1p(times_undefined(form)),
        any(DICTIONARY in sense.layers for sense in senses),
    )


def sense_features(
    form: str, senses: Sequence[Sense], names: Sequence[Sequence[str]]
) -> list[tuple[float, ...]]:
    """A row a sense. `names` has the words of each one's name."""
    total = sum(map(_times_defined, senses))
    own = sum(sense.layers[PROJECT] for sense in senses)
    scale = _MOST_DOCUMENTS / max(total, _MOST_DOCUMENTS)
    letters, undefined = letters_of(form), times_undefined(form)
    return [
        (
            log1p(_times_defined(sense) * scale),
            _times_defined(sense) / (total + 1),
            log((sense.forms[form] + 0.05) / (sense.forms.total() + 0.05)),
            log1p(sense.layers[PROJECT] * scale),
            sense.layers[PROJECT] / (own + 1),
            min(sense.listed, 1) ** 0.5,
            *(name in sense.layers for name in (DICTIONARY, SHORT_LIST, VOCABULARY, WRITTEN)),
            VARIANT in sense.layers,
            log1p(min(sense.base_count, _MOST_DOCUMENTS)),
            log1p(sense.times_named),
            log1p(sense.times_implied),
            min(1.0, sense.times_implied / (undefined + 2)),
            not len(sense.words.ids),
            *(sense.kind == kind and form in sense.forms for kind in ("everyday", "statistic")),
            *_fit_of_name(letters, words),
            *_fit_of_numbers(form, sense.name),
            _share_worded_alike(sense),
        )
        for sense, words in zip(senses, names, strict=True)
    ]


def _fit_of_name(letters: str, words: Sequence[str]) -> tuple[float, float, float]:
    """The shares of letters that are initials, of words that give one, and of letters found."""
    initials = "".join([word[0] for word in words if word[0] > "9"])
    shared = LCSseq.similarity(letters, initials)
    found = LCSseq.similarity(letters, "".join(words))
    return shared / (len(letters) or 1), shared / (len(initials) or 1), found / (len(letters) or 1)


def _fit_of_numbers(form: str, name: str) -> tuple[bool, bool]:
    """Whether the form has a number that the name lacks, and whether the name ends in a new one."""
    if form.isalpha() and name[-1:].isalpha():
        return False, False
    key, of_form = spelling_key(name), set(_NUMBER.findall(form))
    return not of_form <= set(_NUMBER.findall(key)), not of_form and name[-1:].isdigit()


def _share_worded_alike(sense: Sense) -> float:
    if len(sense.spellings) < 2:
        return 1.0
    common = sense.spellings.most_common(5)
    return (
        sum(n for words, n in common if same_wording(words, sense.name)) / sense.spellings.total()
    )
