"""Opening one long document in the real window, and keys in it, until the window is repainted.

python -m tests.benchmarks.large_documents
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from abbrev_core import Document
from abbrev_core.formats import read_documents
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from tests.benchmarks.real_window import SHARED, Bench

KEYS = "A Left Right A X Down Tab B Tab Space Ctrl+Z 1 Up Ctrl+Down N Escape"
MEGABYTE = 1_000_000


def paper():
    """The real article whose length is nearest to 100,000 characters."""
    files = sorted((SHARED / "articles").glob("*.xml.gz"), key=lambda path: path.stat().st_size)
    longest = [document for path in files[-25:] for document in read_documents(path)]
    return min(longest, key=lambda document: abs(len(document.text) - 100_000))


def dense_paper():
    """As long, but made of abstracts, which define far more than a paper's body does."""
    documents = read_documents(SHARED / "gold/bioadi.jsonl")
    return Document("dense", "\n".join(document.text for document in documents)[:100_000])


def repeated(sentence):
    rng, text = random.Random(1), []
    while sum(map(len, text)) < MEGABYTE:
        text.append(" ".join(sentence(rng) for _ in range(12)))
    return Document("dense", "\n".join(text)[:MEGABYTE])


def maths(rng):
    f, g, x, y = (rng.choice(letters) for letters in ("fghFGH", "PQRTφψ", "xyzuvw", "abijkn"))
    n = rng.randrange(99)
    formula = f"{g}({x}, {y})[{y}] + ({x}{y})^({n}) exp({g}{f}({y}))"
    return f"Let {f}({x}) = {formula} for all ({x}{n}), by ({n})."


def chemistry(rng):
    groups = [
        "methyl",
        "ethyl",
        "phenyl",
        "benzyl",
        "chloro",
        "hydroxy",
        "amino",
        "nitro",
        "fluoro",
    ]
    a, b, c = rng.sample(groups, 3)
    code = f"{a[0]}{b[0]}{c[0]}P".upper() + str(rng.randrange(99))
    n, ketone = rng.randrange(1, 9), f"{c[0]}{a[0]}K".upper()
    return (
        f"({n}R)-{n}-({a}{b})-2-[({c})sulfanyl]pyridine ({code}) gave Fe(CO){n}(PPh3) "
        f"and Cu(II) in THF ({n} mL), with (CH3){n}N(OH) and {c} {a} ketone ({ketone})."
    )


DOCUMENTS = {
    "paper": paper,
    "abstracts": dense_paper,
    "maths": lambda: repeated(maths),
    "chemistry": lambda: repeated(chemistry),
}


def timed(bench, work):
    """Milliseconds by the clock, and of this thread's processor time."""
    start = time.thread_time()
    return bench.timed(work), 1000 * (time.thread_time() - start)


def longest_pause_step(bench, seconds):
    """The most that a key would have to wait for the work that is done between keys."""
    longest, end = (0, 0), time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.002)
        longest = max(longest, timed(bench, lambda: None), key=lambda times: times[1])
    return longest


def described(times):
    return f"{times[0]:,.0f} ms (CPU {times[1]:,.0f})"


def measure(path):
    bench = Bench()
    bench.window.open_project(path)
    bench.settle()
    bench.session.reveal(1)
    bench.idle(0.3)
    opening = timed(bench, lambda: bench.press("J"))
    sheet = bench.review.state.document
    pause = longest_pause_step(bench, 1.5)
    keys = [(timed(bench, lambda key=key: bench.press(key)), key) for key in KEYS.split() * 3]
    median = [statistics.median(times[clock] for times, _ in keys) for clock in (0, 1)]
    slowest, which = max(keys, key=lambda each: each[0][1])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{path.stem}: {len(sheet.text):,} characters, {len(sheet.pairs):,} pairs\n"
        f"  opens in {described(opening)}; longest step between keys {described(pause)}\n"
        f"  a key: median {described(median)}, slowest {described(slowest)} for {which}\n"
        f"  peak memory {peak:,.0f} MB",
        flush=True,
    )
    bench.window.close()


def make(path):
    short = Document("short", "Beds\nAn intensive care unit (ICU) was full.")
    with Store.create(path) as store:
        importer.import_documents(store, [short, DOCUMENTS[path.stem]()], "long")


def main():
    """Each step has a process of its own, so that the peak of memory is the window's."""
    with tempfile.TemporaryDirectory() as folder:
        for name in DOCUMENTS:
            for step in ("make", "measure"):
                command = "-m", "tests.benchmarks.large_documents", step, f"{folder}/{name}.abbrev"
                subprocess.run([sys.executable, *command], check=True)


if __name__ == "__main__":
    {"make": make, "measure": measure}[sys.argv[1]](Path(sys.argv[2])) if sys.argv[1:] else main()
