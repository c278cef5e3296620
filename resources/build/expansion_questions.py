"""Questions for the ranker, about texts that the glossary has not seen."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from abbrev_core.expansion import Expander
from abbrev_core.expansion.acronyms.finder import occurrences
from abbrev_core.expansion.choosing.passage import Passages
from abbrev_core.expansion.choosing.ranker import features
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.library import attestations_in, sense_spelling
from abbrev_core.expansion.language.spellings import base_form, same_meaning, spelling_key
from abbrev_core.expansion.language.surroundings import Floats
from abbrev_core.expansion.language.words import with_plain_marks
from abbrev_core.records import Document

SENTENCE_END = re.compile(r"(?<=[.\n])\s*(?=[A-Z])")
BESIDE_A_NUMBER = re.compile(r"[\d%±][ ,;(]*\0|\0[ =:,)]*\d")
LABELS = Path(__file__).with_name("expansion_uses.tsv")
chance = random.Random(0)


class Question(NamedTuple):
    setting: str
    features: Floats
    # Whether it may be the answer: for each sense, and last for none of them.
    right: list[bool]
    weight: float = 1.0


def without_definition(text: str, short_form: str, long_form: str) -> Iterator[str]:
    """The abstract without the definition, and at times also a sentence or two of it."""
    phrase, short = re.escape(long_form), short_form.replace("\\", r"\\")
    definition = rf"{phrase}\s*[(\[]{re.escape(short_form)}[)\]]"
    text, found = re.subn(definition, short, text, flags=re.IGNORECASE)
    if found:
        silent = re.sub(phrase, short, text, flags=re.IGNORECASE)
        yield text if chance.random() < 0.3 else silent
        sentences = SENTENCE_END.split(silent)
        using = [sentence for sentence in sentences if any(occurrences(sentence, short_form))]
        if using and chance.random() < 0.4:
            yield f"{chance.choice(using)} {chance.choice(('', chance.choice(sentences)))}"


def is_right(name: str, answer: str) -> bool:
    closeness = Indel.normalized_similarity(spelling_key(name), spelling_key(answer))
    return closeness >= 0.8 or same_meaning(answer, name)


def cut_outs(
    setting: str, glossary: Glossary, documents: Iterable[Document], most: int = 3
) -> Iterator[Question]:
    """The answer is what the authors wrote. Few are about any one sense."""
    definitions = sorted(each for document in documents for each in attestations_in(document))
    chance.shuffle(definitions)
    asked = Counter[tuple[str, str]]()
    for short_form, long_form, (whole, _), _ in sorted(definitions, key=lambda each: each[0]):
        profiles = glossary.look_up(short_form)
        answer = sense_spelling(short_form, long_form)
        right = [is_right(sense.name, answer) for sense in profiles.senses]
        meant = short_form, profiles.senses[right.index(True)].name if any(right) else answer
        asked[meant] += 1
        if len(short_form) < 2 or not profiles.senses or asked[meant] > most:
            continue
        for text in without_definition(whole, short_form, long_form):
            if spans := list(occurrences(text, short_form)):
                found = features(Passages(text).around(spans), spans, profiles)
                yield Question(setting, found, [*right, not any(right)])


def read_labels() -> dict[tuple[str, str], list[tuple[str, bool]]]:
    """By document and short form: meanings, and whether a language model found each right there."""
    labels = defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines()[1:]:
        document, form, meaning, verdict = line.split("\t")
        labels[document, form].append((meaning, verdict == "right"))
    return labels


def real_uses(
    setting: str, glossary: Glossary, documents: Iterable[Document], weight: float
) -> Iterator[Question]:
    """Uses that their authors left undefined, which are often names that no cut-out resembles.

    The answer is a label, or the everyday sense where there is one.
    """
    labels, asked, expander = read_labels(), Counter[str](), Expander(glossary, method="frequent")
    for document in documents:
        text = with_plain_marks(document.text)
        passages = Passages(text)
        for use in expander.expand(document, explain=False).undefined:
            form = base_form(with_plain_marks(use.text))
            profiles, (start, end) = glossary.look_up(form), use.spans[0]
            place = f"{text[max(0, start - 8) : start]}\0{text[end : end + 8]}"
            kinds = ("everyday", "statistic") if BESIDE_A_NUMBER.search(place) else ("everyday",)
            right = [sense.kind in kinds and form in sense.forms for sense in profiles.senses]
            if profiles.senses and (verdicts := labels.get((document.id, form))):
                right, share = allowed([sense.name for sense in profiles.senses], verdicts), 1.0
            elif any(right) and asked[form] < (40 if "statistic" in kinds else 6):
                asked[form] += 1
                right, share = [*right, False], 0.4
            else:
                continue
            if any(right):
                found = features(passages.around(use.spans), use.spans, profiles)
                yield Question(setting, found, right, weight * share)


def allowed(names: list[str], verdicts: list[tuple[str, bool]]) -> list[bool]:
    """A label that says "wrong" leaves every other answer open."""
    if meanings := [meaning for meaning, verdict in verdicts if verdict]:
        return [*(any(is_right(name, each) for each in meanings) for name in names), False]
    return [*(not any(is_right(name, wrong) for wrong, _ in verdicts) for name in names), True]
