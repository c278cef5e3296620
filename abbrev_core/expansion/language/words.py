"""English words: stop words, the word lists, and their singular and plural."""

import gzip
import re
from functools import cache

from abbrev_core.paths import resource_path


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Articles, prepositions and conjunctions: a short form usually skips them.
LINKING_WORDS = word_set(
    "about after against among an and as at before between but by during for from in into nor of "
    "on or over per than the through to under upon versus via vs with within without"
)
STOP_WORDS = LINKING_WORDS | word_set(
    "a all also although any are be because been being both can could did do does each had has "
    "have he her here his how however if is it its may might more most no not only other our she "
    "should since so some such that their them then there therefore these they this those thus "
    "was we were what when where whereas whether which while who whose will would"
)
_IRREGULAR_PLURALS = {
    "analysis": "analyses",
    "child": "children",
    "criterion": "criteria",
    "diagnosis": "diagnoses",
    "ganglion": "ganglia",
    "index": "indices",
    "locus": "loci",
    "man": "men",
    "matrix": "matrices",
    "metastasis": "metastases",
    "mouse": "mice",
    "nucleus": "nuclei",
    "serum": "sera",
    "species": "species",
    "series": "series",
    "stimulus": "stimuli",
    "thrombosis": "thromboses",
    "virus": "viruses",
    "woman": "women",
}
_IRREGULAR_SINGULARS = {many: one for one, many in _IRREGULAR_PLURALS.items()}
_NO_FULL_STOP = ("vs.", "e.g.", "i.e.", "cf.")
_CAPITALISED = re.compile(r"[A-Z][a-z]+\b")
_SECOND_CAPITAL = re.compile(r"['’]s|[- ](?:of )?[A-Z][a-z]")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|for|with|who) ")

_OTHER_HYPHEN = re.compile("[‐‑‒–−]")
_OTHER_SPACE = re.compile("[\u00a0\u2009\u202f]")


def with_plain_marks(text: str) -> str:
    """With the keyboard's hyphen and space for the typographer's. Offsets stay as they are."""
    return text if text.isascii() else _OTHER_SPACE.sub(" ", _OTHER_HYPHEN.sub("-", text))


def read_resource(name: str) -> bytes:
    return gzip.decompress(resource_path(f"expansion/{name}.gz").read_bytes())


def write_resource(name: str, data: bytes) -> None:
    resource_path(f"expansion/{name}.gz").write_bytes(gzip.compress(data, mtime=0))


@cache
def dictionary() -> frozenset[str]:
    """Ordinary English words, in lower case."""
    return word_set(read_resource("words.txt").decode())


@cache
def _names() -> frozenset[str]:
    return word_set(read_resource("names.txt").decode())


def is_name(word: str) -> bool:
    """Whether a word has its capital wherever it stands."""
    return word in _names()


def starts_sentence(text: str, position: int) -> bool:
    before = text[max(0, position - 8) : position].rstrip(' \t"“[')
    return not before or (before[-1] in ".?!:\r\n" and not before.endswith(_NO_FULL_STOP))


def mid_sentence(phrase: str) -> str:
    """A phrase from the start of a sentence, with its first word in lower case unless a name."""
    first = _CAPITALISED.match(phrase)
    if not first or first[0] in _names() or _SECOND_CAPITAL.match(phrase, first.end()):
        return phrase
    return phrase[0].lower() + phrase[1:]


def singular(word: str) -> str:
    if word in _IRREGULAR_SINGULARS:
        return _IRREGULAR_SINGULARS[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def plural(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if singular(word) != word or word in ("people", "data"):
        return word
    if word.endswith("sis"):
        return word[:-2] + "es"
    if word.endswith("y") and word[-2:-1] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def in_number(phrase: str, many: bool) -> str:
    """The phrase with its head noun in the plural or the singular: "regions of interest"."""
    link = _AFTER_THE_HEAD.search(phrase)
    cut = link.start() if link else len(phrase)
    inflect = plural if many else singular
    return _LAST_WORD.sub(lambda word: inflect(word[0]), phrase[:cut]) + phrase[cut:]
