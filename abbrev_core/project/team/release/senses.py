"""A release's inventory of senses, and its instances for disambiguation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from abbrev_core.expansion.definitions import agree
from abbrev_core.expansion.language.spellings import base_form, glossary_key, spelling_key
from abbrev_core.json_text import encode
from abbrev_core.project.team.release import files
from abbrev_core.project.team.release.files import SPLITS
from abbrev_core.records import GOLD_STATUSES, Concept, Document, Mention, Span

INVENTORY = "senses/inventory.jsonl"
USES = {split: f"uses/{split}.jsonl" for split in SPLITS}
# Of a longer text, an instance has so much around its first use.
_LONGEST_TEXT = 6000

_STRING, _NUMBER = {"dtype": "string"}, {"dtype": "int64"}
_INSTANCE: dict[str, dict[str, Any]] = {
    "id": _STRING,
    "document": _STRING,
    "text": _STRING,
    "text_start": _NUMBER,
    "short_form": _STRING,
    "spans": {"sequence": {"sequence": "int64"}},
    "sense": _STRING,
    "sense_id": _STRING,
    "concept_id": _STRING,
    "readers": _NUMBER,
}
_SENSE: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("id", "short_form", "sense"), _STRING),
    "spellings": {"sequence": "string"},
    "concept_ids": {"sequence": "string"},
    **dict.fromkeys(("definitions", *SPLITS, "read_by_several"), _NUMBER),
}
INSTANCE_FEATURES = [{"name": name, **kind} for name, kind in _INSTANCE.items()]
SENSE_FEATURES = [{"name": name, **kind} for name, kind in _SENSE.items()]


class ReleasedSense(Struct):
    id: str
    short_form: str
    sense: str
    # In the singular, the commonest first.
    spellings: list[str]
    concept_ids: list[str]
    # The documents that define it, and its instances in each split.
    definitions: int
    train: int
    dev: int
    test: int
    # The instances behind which two or more readers stand.
    read_by_several: int


def _forms(word: str, meaning: str) -> tuple[str, str]:
    """The short form and the meaning, both in the singular."""
    return base_form(word), " ".join(agree(meaning, word, base_form(word)).split())


def _meant(document: Document) -> Iterator[tuple[tuple[str, str], Mention]]:
    for use in document.mentions:
        if use.status in GOLD_STATUSES and use.expansion:
            yield _forms(use.text, use.expansion), use


def has_instances(document: Document) -> bool:
    return any(_meant(document))


class _Tally:
    def __init__(self) -> None:
        self.spellings, self.concepts = Counter[str](), set[str]()
        # The defining documents or the instances, under the name of each count.
        self.counted: defaultdict[str, set[object]] = defaultdict(set)

    def add(self, spelling: str, concept: Concept | None, item: object, *counts: str) -> None:
        self.spellings[spelling] += 1
        if concept and concept.id:
            self.concepts.add(concept.id)
        for count in counts:
            self.counted[count].add(item)


def inventory(
    defining: Iterable[Document],
    using: Mapping[str, list[Document]],
    names: Mapping[tuple[str, str], str],
) -> list[ReleasedSense]:
    """Spellings are one sense if curators gave them one name, or if they differ only in form."""
    tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)

    def name_of(form: str, spelling: str) -> str | None:
        return names.get((glossary_key(form), spelling_key(spelling)))

    def tally_of(form: str, spelling: str) -> _Tally:
        return tallies[form, spelling_key(name_of(form, spelling) or spelling) or spelling]

    for document in defining:
        for pair in document.pairs:
            form, spelling = _forms(pair.short_form, pair.long_form)
            tally_of(form, spelling).add(spelling, pair.concept, document.id, "definitions")
    for split, documents in using.items():
        for document in documents:
            for (form, spelling), use in _meant(document):
                counts = (split, "several") if (use.readers or 1) > 1 else (split,)
                instance = document.id, use.concept
                tally_of(form, spelling).add(spelling, use.concept, instance, *counts)
    senses = []
    for (form, _), tally in sorted(tallies.items()):
        spellings = sorted(tally.spellings, key=lambda s: (-tally.spellings[s], s.swapcase()))
        name = name_of(form, spellings[0]) or spellings[0]
        sizes = (len(tally.counted[count]) for count in ("definitions", *SPLITS, "several"))
        senses.append(
            ReleasedSense(f"{form}|{name}", form, name, spellings, sorted(tally.concepts), *sizes)
        )
    return senses


def files_of(
    defining: Iterable[Document],
    using: Mapping[str, list[Document]],
    names: Mapping[tuple[str, str], str],
    with_text: bool,
) -> tuple[list[ReleasedSense], dict[str, bytes]]:
    """The inventory, and those of the files that hold anything. Long forms quote the texts."""
    senses = inventory(defining if with_text else (), using, names)
    made = {USES[split]: _instances_file(using[split], senses, with_text) for split in using}
    made[INVENTORY] = b"".join(encode(sense) + b"\n" for sense in senses)
    return senses, {name: data for name, data in made.items() if data}


def names_in(inventory_file: bytes) -> dict[tuple[str, str], str]:
    """The names of senses, as far as an inventory shows that curators gave them."""
    return {
        (glossary_key(each.short_form), spelling_key(spelling)): each.sense
        for each in msgspec.json.Decoder(ReleasedSense).decode_lines(inventory_file)
        if each.sense != each.spellings[0] or len(set(map(spelling_key, each.spellings))) > 1
        for spelling in each.spellings
    }


def _instances_file(
    documents: Iterable[Document], senses: Iterable[ReleasedSense], with_text: bool
) -> bytes:
    """Without the texts, it has the documents' own lines, of which rebuilding makes instances."""
    if not with_text:
        return b"".join(files.line_of(document, False) for document in documents)
    by_forms = {(each.short_form, spelling): each for each in senses for spelling in each.spellings}
    lines: list[bytes] = []
    for document in documents:
        uses: dict[tuple[str, Concept | None], tuple[ReleasedSense, list[Mention]]] = {}
        for forms, use in _meant(document):
            sense = by_forms[forms]
            uses.setdefault((sense.id, use.concept), (sense, []))[1].append(use)
        lines += (encode(_instance(document, *each)) + b"\n" for each in uses.values())
    return b"".join(lines)


def _instance(document: Document, sense: ReleasedSense, uses: list[Mention]) -> dict[str, Any]:
    """One short form with one sense and one concept in one document."""
    first = uses[0]
    start, end = _around(document.text, first.span)
    return {
        "id": f"{document.id}#{first.span[0]}",
        "document": document.id,
        "text": document.text[start:end],
        "text_start": start,
        "short_form": sense.short_form,
        "spans": [(a - start, b - start) for a, b in (use.span for use in uses) if b <= end],
        "sense": sense.sense,
        "sense_id": sense.id,
        "concept_id": first.concept and first.concept.id,
        "readers": min(use.readers or 1 for use in uses),
    }


def _around(text: str, span: Span) -> Span:
    if len(text) <= _LONGEST_TEXT:
        return 0, len(text)
    return max(span[0] - _LONGEST_TEXT // 2, 0), min(span[1] + _LONGEST_TEXT // 2, len(text))
