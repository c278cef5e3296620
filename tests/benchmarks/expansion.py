"""`abbrev expand` by the reference scorer, and its speed beside Ab3P's extraction alone.

python tests/benchmarks/expansion.py [acronyms] [undefined] [senses] [methods] [speed]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from abbrev_core.formats import read_documents
from abbrev_core.project.glossary.libraries import Libraries

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"
QUESTIONS, LIBRARY = DATA / "senses/questions.jsonl.gz", DATA / "senses/library.jsonl.gz"
ABBREV = Path(sys.executable).with_name("abbrev")
sys.path.insert(0, str(SHARED / "tools"))
sys.dont_write_bytecode = True

import score  # noqa: E402


def expand(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.jsonl")
        subprocess.run([ABBREV, "expand", *arguments, "--jobs", "1", "-o", out], check=True)
        return score.read(out)


def acronyms():
    sentences = DATA / "acronyms.jsonl"
    print("Identification:", score.acronyms(score.read(sentences), expand(sentences)))


def undefined():
    questions = score.read(file := DATA / "undefined.jsonl.gz")
    found = score.matched(questions, expand(file))
    is_mention = [
        any(mention["text"] == question["short_form"] for mention in record.get("mentions", ()))
        for question, record in zip(questions, found, strict=True)
    ]
    print("Cut out:", score.undefined(questions, found), f"{mean(is_mention):.1%} are mentions")


def senses():
    answers = score.read(DATA / "senses/answers.jsonl.gz")
    print("Senses:", score.senses(answers, expand(QUESTIONS, "--library", LIBRARY)))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([ABBREV, "mine", LIBRARY, "-o", mined := f"{folder}/m.sqlite"], check=True)
        print("With it mined:", score.senses(answers, expand(QUESTIONS, "--library", mined)))


def methods():
    answers = score.read(DATA / "senses/answers.jsonl.gz")
    for method in ("frequent", "wordnet"):
        found = expand(QUESTIONS, "--library", LIBRARY, "--method", method)
        print(method, score.senses(answers, found))
    # Chance: the text's own definition where there is one, or else any of the same candidates.
    glossary, chances, sizes = Libraries.load([LIBRARY]).expander.glossary, [], []
    for answer, record in zip(answers, score.matched(answers, found), strict=True):
        own = [m for m in record["mentions"] if m["text"] == answer["short_form"]]
        names = [own[0]["expansion"] or ""] if own else [""]
        if own and own[0]["source"] == "global":
            names = [sense.name for sense in glossary.look_up(answer["short_form"]).senses]
            sizes.append(len(names))
        chances.append(mean(score.sense_of(n, answer["senses"]) == answer["sense"] for n in names))
    print(f"chance {100 * mean(chances):.1f}, among {mean(sizes):.1f} candidates on average")


def speed():
    import pyab3p

    abstracts, ab3p = DATA / "abstracts.jsonl.gz", pyab3p.Ab3p()
    texts, start = [document.text for document in read_documents(abstracts)], time.perf_counter()
    subprocess.run([ABBREV, "expand", abstracts, "-o", os.devnull], check=True)
    ours, start = len(texts) / (time.perf_counter() - start), time.perf_counter()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    for text in texts:
        ab3p.get_abbrs(text)
    peer = len(texts) / (time.perf_counter() - start)
    print(f"{ours:,.0f} abstracts/s, {ours / peer:.2f} × Ab3P's {peer:,.0f}")


if __name__ == "__main__":
    for part in (acronyms, undefined, senses, methods, speed):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
