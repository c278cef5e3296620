"""Remake the built-in glossary with `mine` and the default extractor, after expansion_words.py.

python resources/build/expansion_glossary.py ../shared/data
"""

import html
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from abbrev_core.expansion.glossary.senses import SHIPPED, Sense
from abbrev_core.expansion.glossary.shipped import pack_layer
from abbrev_core.expansion.language.spellings import glossary_key, same_wording, spelling_key
from abbrev_core.expansion.language.words import STOP_WORDS, write_resource
from abbrev_core.extraction import Model
from abbrev_core.formats import ReadReport
from abbrev_core.mining.layer import MinedLayer
from abbrev_core.mining.mined_file import MinedFile
from abbrev_core.mining.run import mine

LONGEST_NAME = 120
ENTITY = re.compile(r"&#?\w+;")
NO_PART_OF_A_NAME = re.compile(r"[<>=;%\ufffd]|://|\bet al\b")


def tidy(spelling: str) -> str:
    return " ".join(ENTITY.sub(lambda entity: html.unescape(entity[0]), spelling).split())


def is_sensible(form: str, name: str) -> bool:
    """Not "positive-sense RNA" for RNA, "23-megabase" for Mb, or a piece of a sentence."""
    words = re.findall(r"[^\W_]+", name)
    if not words or len(name) > LONGEST_NAME or NO_PART_OF_A_NAME.search(name):
        return False
    repeats_form = len(form) > 1 and re.search(rf"(?<![^\W_]){re.escape(form)}s?(?![^\W_])", name)
    is_amount = re.match(r"[\d.,]+[- ]?(kilo|mega|giga|milli|micro|nano|base)", name)
    is_cut = words[0] in STOP_WORDS - {"in", "under", "over", "a"} or words[-1] in STOP_WORDS
    is_balanced = all(name.count(left) == name.count(right) for left, right in ("()", "[]"))
    return is_balanced and not (repeats_form or is_amount or is_cut)


def overruns(sense: Sense, commoner: Sense) -> bool:
    """Whether it is a much commoner sense with a wrong edge, as "… enzyme inhibitor" for ACE."""
    key, other = spelling_key(sense.name), spelling_key(commoner.name)
    same_form = sense.forms.keys() <= commoner.forms.keys()
    return same_form and 4 * sense.count <= commoner.count and (other in key or key in other)


def cleaned(senses: list[Sense]) -> list[Sense]:
    kept: list[Sense] = []
    for sense in senses:
        form = sense.forms.most_common(1)[0][0]
        spellings = Counter[str]()
        for spelling, count in sense.spellings.items():
            if is_sensible(form, tidy(spelling)):
                spellings[tidy(spelling)] += count
        if spellings:
            sense.name = name = next(iter(spellings))
            sense.spellings = Counter(
                {s: count for s, count in spellings.items() if count > 2 or same_wording(s, name)}
            )
            if not any(overruns(sense, commoner) for commoner in kept):
                kept.append(sense)
    return kept


def packed(mined: Path) -> bytes:
    file = MinedFile(mined)
    layer = MinedLayer(file, layer=SHIPPED)

    def entries() -> Iterator[tuple[str, list[Sense]]]:
        for key in sorted(found.key for found in file.short_forms("", "", most=-1)):
            if key and key == glossary_key(key) and (senses := cleaned(layer.senses(key))):
                yield key, senses

    try:
        return pack_layer(entries())
    finally:
        file.close()


def glossary_of(inputs: list[Path]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        mine(inputs, mined := Path(folder, "mined.sqlite"), Model.shipped(), ReadReport(), jobs=1)
        return packed(mined)


def articles(data: Path) -> list[Path]:
    return sorted((data / "articles").glob("*.xml.gz"))


if __name__ == "__main__":
    data = Path(sys.argv[1])
    write_resource("glossary.tsv", glossary_of([data / "abstracts.jsonl.gz", *articles(data)]))
