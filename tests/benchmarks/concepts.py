"""How often a long form is linked to the right concept, and how soon a search answers.

Run: python -m tests.benchmarks.concepts
"""

import gzip
import json
import random
import time
import zlib
from collections import Counter
from pathlib import Path

import psutil

from abbrev_core import Extractor
from abbrev_core.vocabularies import BUILT_IN, DEFAULT, Linker, built_in

LINKS = Path(__file__).resolve().parents[3] / "shared" / "data" / "links.jsonl.gz"


def half_of(short_form):
    """By short form, so that no sense is on both sides. Look at the tuning half's errors only."""
    return "held-out half" if zlib.crc32(short_form.casefold().encode()) % 2 else "tuning half"


def accuracy():
    with gzip.open(LINKS) as lines:
        questions = list(map(json.loads, lines))
    linker = Linker([built_in("mesh")])
    found = Extractor.load(vocabulary="mesh").extract_many(q["text"] for q in questions)
    tallies = {name: Counter() for name in ("tuning half", "held-out half", "all")}
    for question, pairs in zip(questions, found, strict=True):
        by_short_form = {pair.short_form: pair for pair in pairs}
        for link in question["links"]:
            tally = Counter(asked=1)
            if pair := by_short_form.get(link["short_form"]):
                if pair.concept:
                    tally["right" if pair.concept.id in link["ids"] else "wrong"] = 1
                offers = linker.offers(pair.long_form, pair.short_form)
                tally["among five"] = any(term.id in link["ids"] for term in offers)
            for name in (half_of(link["short_form"]), "all"):
                tallies[name] += tally
    for name, tally in tallies.items():
        shares = (f"{k} {tally[k] / tally['asked']:.1%}" for k in ("right", "wrong", "among five"))
        print(f"{name} ({tally['asked']}):", ", ".join(shares))
    return [(pair.long_form, pair.short_form) for pairs in found for pair in pairs]


def report_times(what, work, questions):
    times = []
    for question in questions:
        start = time.process_time()
        work(*question)
        times.append(1000 * (time.process_time() - start))
    times.sort()
    median, high = times[len(times) // 2], times[len(times) * 99 // 100]
    print(f"  {what}: median {median:.1f} ms, 99% {high:.1f}, slowest {times[-1]:.1f}")


def speed(names, forms):
    built_in.cache_clear()
    linker, process = Linker(map(built_in, names)), psutil.Process()
    start, memory = time.process_time(), process.memory_info().rss
    linker.prepare()
    seconds, grown = time.process_time() - start, process.memory_info().rss - memory
    print(f"{', '.join(names)}: ready in {seconds:.1f} s, with {grown / 1e6:.0f} MB")
    typed = [(long[:end],) for long, _ in forms[:100] for end in range(1, len(long) + 1)]
    report_times(f"{len(typed):,} keystrokes", linker.search, typed)
    report_times("offers", linker.offers, forms)
    report_times("link", linker.link, forms)


if __name__ == "__main__":
    sample = random.Random(0).sample(accuracy(), 300)
    for chosen in (DEFAULT, BUILT_IN):
        speed(chosen, sample)
