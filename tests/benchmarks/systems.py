"""Other systems' scores by `abbrev compare`, and the time to import pairs beside their documents'.

python tests/benchmarks/systems.py speed [PAIRS]
python tests/benchmarks/systems.py manual    (after `pip install --no-deps scispacy`)
"""

import json
import re
import sys
import tempfile
import time
from contextlib import chdir
from itertools import count
from pathlib import Path

import pyab3p

from abbrev_core import Project, read
from abbrev_core.cli import main as abbrev

DATA = Path(__file__).resolve().parents[3] / "shared/data"


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def pairs_of(ab3p, text):
    return [{"short_form": p.short_form, "long_form": p.long_form} for p in ab3p.get_abbrs(text)]


def manual(folder):
    """Runs the manual's own lines for Ab3P and scispaCy, and scores what they write."""
    page = (Path(__file__).resolve().parents[2] / "docs/systems.md").read_text("utf-8")
    with chdir(folder), Project.create("study.abbrev") as project:
        for file in sorted(DATA.glob("gold/*.jsonl")):
            project.import_file(file, curator="gold", complete=True)
        project.export("texts.jsonl", include="all")
        for lines in re.findall("```python\n(.*?)```", page, re.S):
            exec(lines, {})
        for name in ("ab3p", "scispacy"):
            print(name, "pairs not placed:", project.import_file(f"{name}.jsonl", suggestions=name))
        abbrev(["compare", "study.abbrev"], standalone_mode=False)


def speed(folder, wanted=300_000):
    """The abstracts are repeated under other ids until Ab3P has so many pairs."""
    ab3p, texts = pyab3p.Ab3p(), (d.text for d in read(DATA / "abstracts.jsonl.gz"))
    sample, pairs = [], 0
    while pairs < wanted and (text := next(texts, None)):
        sample.append((text, pairs_of(ab3p, text)))
        pairs += len(sample[-1][1])
    documents, found, pairs = [], [], 0
    for number in count():
        text, own = sample[number % len(sample)]
        documents.append({"id": f"d{number}", "text": f"{text} Copy {number}."})
        found.append({"id": f"d{number}", "pairs": own})
        if (pairs := pairs + len(own)) >= wanted:
            break
    files = write(folder / "texts.jsonl", documents), write(folder / "ab3p.jsonl", found)
    del documents, found
    with Project.create(folder / "speed.abbrev") as project:
        project.add("Warming up (WU)")
        times = [time.process_time()]
        for file, system in zip(files, (None, "ab3p"), strict=True):
            project.import_file(file, suggestions=system)
            times.append(time.process_time())
    first, second = times[1] - times[0], times[2] - times[1]
    print(f"{number + 1:,} documents: {first:.1f} s of CPU; {pairs:,} pairs: {second:.1f} s")
    print(f"Ratio: {second / first:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"speed": speed, "manual": manual}[sys.argv[1]](Path(scratch), *map(int, sys.argv[2:]))
