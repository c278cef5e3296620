"""Other ways in which a vocabulary may word what a long form says."""

import re
from collections.abc import Iterator
from itertools import islice, product

from abbrev_core.vocabularies.spelling import plain_words

Words = list[bytes]

# Any word of a group may stand for another.
_ALIKE = [
    plain_words(group)
    for group in (
        "cancer neoplasm",
        "tumor neoplasm",
        "disease disorder",
        "drug agent",
        "renal kidney",
        "hepatic liver",
        "cardiac heart",
        "pulmonary lung",
        "gastric stomach",
        "prostate prostatic",
        "artery arterial",
        "vein venous",
        "familial hereditary",
    )
]
_MOST_EXCHANGES = 12
# What may stand before a name, and leave it the same disease or substance.
_QUALIFIERS = frozenset(
    plain_words(
        "acute subacute chronic mild moderate severe early late advanced metastatic recurrent "
        "refractory persistent paroxysmal sustained nonsustained idiopathic sporadic familial "
        "hereditary inherited acquired classic classical autosomal dominant recessive "
        "experimental postoperative recombinant human"
    )
)
# These say as little, but only before a substance: "L-arginine" and not "plasma membrane".
_BEFORE_SUBSTANCE = frozenset(plain_words("serum plasma total d l dl r s"))
_SUBSTANCE_ENDINGS = (b"ate", b"ide", b"ine", b"one", b"ose", b"ol", b"acid")
# Chronic kidney disease and acute renal failure are conditions in their own right.
_VAGUE_HEADS = frozenset(plain_words("disease disorder failure injury insufficiency"))
_SALTS = frozenset(
    plain_words(
        "sodium disodium potassium hydrochloride dihydrochloride hcl hydrobromide mesylate maleate "
        "tartrate monohydrate dihydrate"
    )
)
_EPONYM = re.compile(r"(?:[Vv][ao]n )?[A-Z][a-z]+(?:[-–][A-Z][a-z]+)+|[A-Z][a-z]+['’]s")


def rewordings(long_form: str) -> Iterator[Words]:
    """The long form's own words first, and then those that stray further and further."""
    words = plain_words(long_form)
    yield from _equivalents(words)
    # MeSH ends a protein's name with its species.
    yield [*words, b"human"]
    if _EPONYM.fullmatch(long_form):
        yield [*words, b"disease"]
        yield [*words, b"syndrome"]
    while len(words) > 1:
        if words[-1] in _SALTS:
            words = words[:-1]
        elif _begins_with_qualifier(words):
            words = words[1:]
        else:
            return
        yield from _equivalents(words)


def _begins_with_qualifier(words: Words) -> bool:
    if words[0] in _SALTS or words[0] in _BEFORE_SUBSTANCE:
        return words[-1].endswith(_SUBSTANCE_ENDINGS)
    return words[0] in _QUALIFIERS and not (len(words) < 4 and words[-1] in _VAGUE_HEADS)


def _equivalents(words: Words) -> Iterator[Words]:
    yield words
    *first, last = words
    if last.endswith(b"ate"):
        yield [*first, last.removesuffix(b"ate") + b"ic", b"acid"]
    if len(last) > 7 and last.endswith((b"in", b"ol", b"id")):
        yield [*first, last + b"e"]
    choices = (
        dict.fromkeys([word, *(other for group in _ALIKE if word in group for other in group)])
        for word in words
    )
    yield from map(list, islice(product(*choices), 1, _MOST_EXCHANGES))
