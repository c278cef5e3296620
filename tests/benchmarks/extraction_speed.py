"""Extraction beside both peers on one core, and its growth on hostile text. Linux only.

python tests/benchmarks/extraction_speed.py
"""

import os
import resource
import sys
import time
from pathlib import Path

import pyab3p
from abbreviation_extractor import extract_abbreviation_definition_pairs

from abbrev_core import Extractor
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents

ABSTRACTS = Path(__file__).resolve().parents[3] / "shared/data/abstracts.jsonl.gz"
ROUNDS = 3
HOSTILE = ("(", "heat shock (HS) ", "f(x) = g(y), h(z); ", "Ca(OH)2 + Fe(CN)6 and Cu(NO3), ")


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def beside_peers(texts):
    ab3p, default = pyab3p.Ab3p(), Extractor.load().extract_many
    systems = {
        "Ab3P": lambda texts: [ab3p.get_abbrs(text) for text in texts],
        "Schwartz-Hearst": lambda texts: [*map(extract_abbreviation_definition_pairs, texts)],
        "default": default,
        "default, every step read": lambda texts: [
            pair.alignment for pairs in default(texts) for pair in pairs
        ],
        "hmm": Extractor.load("hmm").extract_many,
    }
    rounds = [{name: seconds(work, texts) for name, work in systems.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in systems}
    for name, taken in best.items():
        print(f"{name}: {len(texts) / taken:,.0f} abstracts/s, {best['Ab3P'] / taken:.1f} × Ab3P")


def growth():
    engine = Engine(Model.shipped())
    for piece in HOSTILE:
        text = piece * (1_000_000 // len(piece))
        quarter, whole = seconds(engine.extract, text[:250_000]), seconds(engine.extract, text)
        screen = seconds(engine.sites, text, (500_000, 503_000))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(
            f"1 MB of {piece!r}: {whole:.2f} s, {whole / quarter:.1f} × a quarter of it; "
            f"a screen's sites {screen * 1000:.0f} ms; peak so far {peak} MB"
        )


def main():
    growth()
    # A peer prints every abstract that it cannot split into sentences.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    beside_peers([document.text for document in read_documents(ABSTRACTS)][::2])


if __name__ == "__main__":
    main()
