"""Remake the built-in glossary, after expansion_words.py.

    python resources/build/expansion_glossary.py ../shared/data

Its senses are those that the default extractor finds in the text, the vocabularies' pairs, and the
model-written ones of expansion_senses.txt. Needs scipy.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from expansion_corpus import Corpus, Passage, is_held_out, passages_of, read_corpus, with_pairs
from expansion_listed import Listed, read_listed, tidy_name
from rapidfuzz.distance import LCSseq

from abbrev_core.expansion.glossary.library import Attestation, group_by_sense
from abbrev_core.expansion.glossary.senses import SHIPPED, VOCABULARY, WRITTEN, Sense
from abbrev_core.expansion.glossary.shipped import pack_layer
from abbrev_core.expansion.language.spellings import (
    glossary_key,
    letters_of,
    name_weight,
    same_meaning,
    same_wording,
    spelling_key,
)
from abbrev_core.expansion.language.surroundings import Ids, Weights, tokens
from abbrev_core.expansion.language.words import STOP_WORDS, write_resource
from abbrev_core.json_text import encode
from abbrev_core.paths import resource_path

MOST_SPELLINGS, MOST_NEIGHBOURS = 4, 60
# Passages that only name a sense weigh, all together, as much as this many that define it.
WEIGHT_OF_NAMING = 1.5
# A sense, with the passages that define it and the neighbours of its short form there.
Mined = tuple[Sense, list[tuple[int, Weights]]]


def mined_senses(passages: Sequence[Passage]) -> dict[str, list[Mined]]:
    """By glossary key, the commonest first."""
    by_key = defaultdict(list)
    for number, passage in enumerate(passages):
        for short_form, long_form, neighbours in passage.definitions:
            if name := tidy_name(short_form, long_form):
                place = number, neighbours
                by_key[glossary_key(short_form)].append(Attestation(short_form, name, place))
    found = {}
    for key, attestations in by_key.items():
        kept: list[Mined] = []
        for sense, members in group_by_sense(attestations):
            if not is_supplier(sense) and not any(overruns(sense, other) for other, _ in kept):
                sense.layers = Counter({SHIPPED: len(members)})
                sense.name = best_name(sense)
                kept.append((sense, [member.source for member in members]))
        found[key] = kept
    return found


def is_supplier(sense: Sense) -> bool:
    """As in "proliferation assay (Promega)", which one author's words spell by chance."""
    form = next(iter(sense.forms))
    return sense.count == 1 and len(form) > 4 and form.istitle() and form.isalpha()


def best_name(sense: Sense) -> str:
    """A common spelling with no word too many or too few: LC-MS has no "tandem"."""
    letters = letters_of(sense.forms.most_common(1)[0][0])
    counts = Counter[str]()
    for spelling, count in sense.spellings.items():
        counts[spelling_key(spelling)] += count

    def merit(spelling: str) -> tuple[float, int]:
        initials = "".join(w[0] for w in tokens(spelling) if w[0] > "9" and w not in STOP_WORDS)
        spare = len(initials) - LCSseq.similarity(letters, initials)
        unspelled = len(letters) - LCSseq.similarity(letters, spelling.lower())
        fit = 0.4**spare * 0.4**unspelled
        return fit * name_weight(spelling, counts[spelling_key(spelling)]), sense.spellings[
            spelling
        ]

    return max(sense.spellings, key=merit)


def overruns(sense: Sense, commoner: Sense) -> bool:
    """Whether it is a much commoner sense with a wrong edge, as "… enzyme inhibitor" for ACE."""
    if 4 * sense.count > commoner.count or not sense.forms.keys() <= commoner.forms.keys():
        return False
    key, other = spelling_key(sense.name), spelling_key(commoner.name)
    return other in key or key in other


def add_listed(senses: list[Mined], listed: Listed) -> None:
    sense = next((s for s, _ in senses if same_meaning(s.name, listed.name)), None)
    if sense is None:
        senses.append((sense := Sense(listed.name), []))
    # A wording that few authors used may have a wrong edge, which a written one has not.
    if listed.layer == WRITTEN and (sense.layers[SHIPPED] < 3 or listed.kind):
        sense.name = listed.name
    sense.spellings[listed.name] += 1
    sense.forms[listed.form] = max(1, sense.forms[listed.form])
    sense.layers[listed.layer] = 1
    sense.kind = sense.kind or listed.kind


def learn_profile(key: str, mined: Mined, corpus: Corpus) -> None:
    """From the passages that define the sense, and those that hold its name."""
    sense, places = mined
    defining = [number for number, _ in places]
    naming = np.setdiff1d(corpus.naming(sense.name), defining)
    using = corpus.using(sense.forms)
    implying = np.intersect1d(naming, using, assume_unique=True)
    sense.times_named, sense.times_implied = len(naming), len(implying)
    parts = [corpus.topic_of(defining, len(defining))]
    for numbers in (naming, implying):
        parts.append(corpus.topic_of(numbers, min(len(numbers) / 2, WEIGHT_OF_NAMING)))
    neighbours = [Weights(), *(beside for _, beside in places)]
    # An everyday sense is what the undefined uses mean, so they show its surroundings.
    if sense.kind:
        parts.append(corpus.topic_of(using, len(using) ** 0.5))
        neighbours += corpus.neighbours_of(sense.forms, beside_a_number=sense.kind == "statistic")
    most = min(48 + 16 * len(defining), 320) if defining or sense.times_named > 2 else 32
    ids, values = Weights.joined(parts)
    is_other = ids != corpus.id_of(key)
    sense.words = Weights(ids[is_other], values[is_other]).heaviest(most)
    sense.neighbours = Weights.joined(neighbours).heaviest(MOST_NEIGHBOURS)


def is_supported(sense: Sense, corpus: Corpus, vocabulary_names: set[str]) -> bool:
    """A model-written sense needs another layer, or both its forms to be found elsewhere."""
    if SHIPPED in sense.layers or VOCABULARY in sense.layers:
        return True
    is_named = sense.times_named > 0 or spelling_key(sense.name) in vocabulary_names
    return is_named and corpus.has_form(sense.forms)


def entries(
    corpus: Corpus, listed: Iterable[Listed], vocabulary_names: set[str]
) -> Iterator[tuple[str, list[Sense]]]:
    by_key = defaultdict(list, mined_senses(corpus.passages))
    for each in listed:
        add_listed(by_key[glossary_key(each.form)], each)
    for key in sorted(filter(None, by_key)):
        for mined in by_key[key]:
            learn_profile(key, mined, corpus)
        senses = [s for s, _ in by_key[key] if is_supported(s, corpus, vocabulary_names)]
        for sense in senses:
            common = sense.spellings.most_common(MOST_SPELLINGS)
            sense.spellings = Counter(
                {s: n for s, n in common if n > 2 or same_wording(s, sense.name)}
            )
        if senses:
            yield key, senses


def glossary_of(
    passages: Sequence[Passage], listed: Iterable[Listed], vocabulary_names: set[str]
) -> tuple[bytes, Ids]:
    return pack_layer(entries(Corpus(passages), listed, vocabulary_names))


def write_uses(passages: Iterable[Passage]) -> None:
    counts = Counter(form for passage in passages for form in passage.uses)
    write_resource("uses.json", encode({form: n for form, n in sorted(counts.items()) if n > 1}))


def write_glossary(table: bytes, profiles: Ids) -> None:
    write_resource("glossary.tsv", table)
    np.save(resource_path("expansion/profiles.npy"), profiles)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    parted = [(each, list(passages_of(each))) for each in with_pairs(read_corpus(data))]
    # The ranker would learn to tell a real use from a cut-out by its own count.
    write_uses(p for document, parts in parted if not is_held_out(document) for p in parts)
    passages = [passage for _, parts in parted for passage in parts]
    write_glossary(*glossary_of(passages, *read_listed(data)))
