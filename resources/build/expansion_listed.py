"""Senses that are listed and not mined: the vocabularies' pairs, and the model-written ones."""

import gzip
import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from abbrev_core.expansion.glossary.library import sense_spelling
from abbrev_core.expansion.glossary.senses import VOCABULARY, WRITTEN
from abbrev_core.expansion.language.spellings import base_form, letters_of, spelling_key
from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, is_name

LONGEST_NAME = 100
ENTITY = re.compile(r"&#?\w+;")
NO_PART_OF_A_NAME = re.compile(r"[<>=≤≥;%?\ufffd{}]|://|\bet al\b|[a-z]{3}\. ?[A-Z]")
# Some passages were joined again from tokens: "chemokine ( C-C motif ) ligand".
LOOSE_MARK = re.compile(r"([(\[]) | ([)\],])")
# A catalogue's wording, which no author would put in a sentence.
CATALOGUED = re.compile(
    r", |\bcpd\b|pseudogene|antisense RNA|open reading frame \d|non-protein| \("
)
LAST_NUMBER = re.compile(r"\d[\d/]*[a-zA-Z]?$")
FIRST_CAPITAL = re.compile(r"\b[A-Z][a-z]{2,}\b")


class Listed(NamedTuple):
    form: str
    name: str
    layer: str
    kind: str = ""


def tidy_name(form: str, spelling: str) -> str | None:
    """None for "positive-sense RNA" as RNA, "pHi" as pH, an amount, or a piece of a sentence."""
    name = " ".join(ENTITY.sub(lambda entity: html.unescape(entity[0]), spelling).split())
    name = LOOSE_MARK.sub(r"\1\2", name)
    if "g" not in form[-3:].lower():
        name = name.removesuffix(" gene")
    words = re.findall(r"[^\W_]+", name)
    if len(form) < 2 or len(name) > LONGEST_NAME or NO_PART_OF_A_NAME.search(name):
        return None
    if len(name) < len(form) + 3 or not re.search("[a-z]{4}", name):
        return None
    # The DNA of DNA2 counts as the form, since such a name does not spell it out.
    stem = base_form(form).rstrip("0123456789-")
    repeats_form = any(
        re.search(rf"(?<![^\W_]){re.escape(each)}s?(?![^\W_])", name)
        for each in (base_form(form), stem)
        if len(each) > 1
    )
    is_word = len(form) > 3 and not form.isupper() and form.lower() in dictionary()
    is_amount = re.match(r"[\d.,]+[- ]?(kilo|mega|giga|milli|micro|nano|base)", name)
    is_cut = words[0] in STOP_WORDS - {"in", "under", "over", "a"} or words[-1] in STOP_WORDS
    is_balanced = all(name.count(left) == name.count(right) for left, right in ("()", "[]"))
    return name if is_balanced and not (repeats_form or is_word or is_amount or is_cut) else None


def in_running_text(name: str) -> str:
    """MeSH gives every word a capital."""
    return FIRST_CAPITAL.sub(lambda word: word[0] if is_name(word[0]) else word[0].lower(), name)


def vocabulary_pairs(data: Path) -> Iterator[Listed]:
    """Those whose long form has the letters of the short form, the best fit first."""
    with gzip.open(data / "vocabularies/pairs.tsv.gz", "rt", encoding="utf-8") as lines:
        rows = sorted(
            {tuple(line.split("\t")[:2]) for line in lines}, key=lambda row: (len(row[1]), row)
        )
    for form, long_form in rows:
        name, letters = tidy_name(form, long_form), letters_of(form)
        if not name or CATALOGUED.search(name) or len(form) > 10 or len(letters) < 2:
            continue
        # A family's symbol is listed for its first member: DUOX is not "dual oxidase 1".
        label = LAST_NUMBER.search(name)
        if label and not form.lower().endswith(label[0].lower()):
            continue
        if LCSseq.similarity(letters, name.lower()) == len(letters):
            yield Listed(base_form(form), sense_spelling(form, in_running_text(name)), VOCABULARY)


def written_senses() -> Iterator[Listed]:
    kind = ""
    for line in Path(__file__).with_name("expansion_senses.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = "" if line == "[common]" else line.strip("[]")
        elif line and not line.startswith("#"):
            form, names = line.split(" = ")
            yield from (Listed(form, name, WRITTEN, kind) for name in names.split(" | "))


def read_listed(data: Path) -> tuple[list[Listed], set[str]]:
    """Also the spelling keys of those model-written names that are names in a vocabulary."""
    written = list(written_senses())
    wanted = {each.name.lower().replace("-", " ") for each in written}
    with gzip.open(data / "vocabularies/names.tsv.gz", "rt", encoding="utf-8") as lines:
        names = (name for line in lines for name in re.split("[\t|\n]", line.lower()))
        known = {spelling_key(name) for name in names if name.replace("-", " ") in wanted}
    return [*written, *vocabulary_pairs(data)], known
