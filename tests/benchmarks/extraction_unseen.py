"""On the passages that the default model has not seen: textbook pairs, or alignments to read.

python tests/benchmarks/extraction_unseen.py textbook|tracks
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.training.pretrain import HELD_OUT
from abbrev_core.formats import read_documents, write_documents

SHARED = Path(__file__).resolve().parents[3] / "shared"


def extracted():
    paths = sorted(SHARED.glob("data/passages/*"))
    unseen = [document for path in paths for document in read_documents(path)][::HELD_OUT]
    found = Engine(Model.shipped()).extract_many(document.text for document in unseen)
    return [replace(d, pairs=tuple(pairs)) for d, pairs in zip(unseen, found, strict=True)]


def textbook():
    with tempfile.TemporaryDirectory() as folder:
        write_documents(extracted(), out := Path(folder, "out.jsonl"))
        scorer, adam = SHARED / "tools/score.py", SHARED / "data/dictionaries/adam_database.gz"
        subprocess.run([sys.executable, scorer, "textbook", adam, out], check=True)


def drawn(text, step):
    """A match as [short side:long side], and a gap as {short side:long side}."""
    short, long = text[slice(*step.short)], text[slice(*step.long)]
    if step.op in ("skip_gap", "match_word"):
        return long
    return f"[{short}:{long}]" if step.state == "M" else f"{{{short}:{long}}}"


def tracks():
    places = [(document.text, pair) for document in extracted() for pair in document.pairs]
    for text, pair in random.Random(0).sample(places, 200):
        steps = (s for s in pair.alignment if s.long[0] >= pair.long_spans[0][0])
        drawing = "".join(drawn(text, step) for step in steps)
        print(pair.short_form, "=", drawing or f"{pair.long_form}, with no alignment")


if __name__ == "__main__":
    {"textbook": textbook, "tracks": tracks}[sys.argv[1]]()
