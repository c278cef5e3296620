"""`abbrev expand` by the reference scorer, and its speed beside Ab3P's extraction alone.

python tests/benchmarks/expansion.py [acronyms] [undefined] [senses] [methods] [examples] [speed]
python tests/benchmarks/expansion.py ordinary SEED    prints expansions for someone to judge
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean

from abbrev_core.expansion import Reranker, Use
from abbrev_core.expansion.definitions import extracted
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.rewriting import replaced
from abbrev_core.formats import read_documents
from abbrev_core.project.glossary.libraries import Libraries

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"
QUESTIONS, LIBRARY = DATA / "senses/questions.jsonl.gz", DATA / "senses/library.jsonl.gz"
ADAM = DATA / "dictionaries/adam_database.gz"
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
    for name, options in (("Cut out:", ()), ("With ADAM:", ("--dictionary", ADAM))):
        found = score.matched(questions, expand(file, *options))
        offered = mean(map(is_among_three, questions, found))
        print(name, score.undefined(questions, found), f"{offered:.1%} among the first three")


def is_among_three(question, record):
    mentions = (m for m in record["mentions"] if m["text"] == question["short_form"])
    mention = next(mentions, {})
    meanings = [each["expansion"] for each in mention.get("candidates", [mention])[:3] if each]
    return any(score.sense_of(each or "", {"it": [question["long_form"]]}) for each in meanings)


def ordinary():
    """300 different expansions of short forms that their documents do not define."""
    chance, known = random.Random(int(sys.argv[-1])), Libraries.load([])
    patterns = ("gold/*.jsonl", "pdf/*.xml.gz", "docx/*.docx")
    files = [file for pattern in patterns for file in sorted(DATA.glob(pattern))]
    documents = [document for file in files for document in read_documents(file)]
    chance.shuffle(documents)
    places = {}
    for document in extracted(
        known.engine, (replace(d, pairs=(), status="new") for d in documents)
    ):
        expanded = known.expander.expand(document, explain=False)
        defined = {base_form(pair.short_form) for pair in document.pairs}
        rewritten = set(replaced(document, expanded))
        for mention in expanded.mentions:
            if mention.expansion and base_form(mention.text) not in defined:
                start, end = mention.span
                place = document.text[max(0, start - 60) : end + 50].replace("\n", " ")
                mark = "rewritten" if mention in rewritten else "left"
                places.setdefault((mention.text, mention.expansion), (mark, place))
    print(f"{len(places):,} different expansions")
    for number, found in enumerate(chance.sample(sorted(places), 300), 1):
        print(number, *found, *places[found], sep="\t")


def examples():
    """The reranker, with the built-in glossary and the answers to a few questions."""
    answers, known = score.read(DATA / "senses/answers.jsonl.gz"), Libraries.load([])
    documents = {d.id: d for d in extracted(known.engine, read_documents(QUESTIONS))}
    by_form = defaultdict(list)
    for answer in answers:
        document = documents[answer["id"]]
        for each in known.expander.expand(document, explain=False).undefined:
            if each.text == answer["short_form"]:
                by_form[each.text].append((Use(document.text, each.spans, each.candidates), answer))
    right = defaultdict(list)
    for rows in by_form.values():
        random.Random(0).shuffle(rows)
        reranker = Reranker([use for use, _ in rows])
        for size in (0, 3, 10):
            chosen = {n: a["senses"][a["sense"]][0] for n, (_, a) in enumerate(rows[:size])}
            for ranked, (_, answer) in zip(reranker.rerank(chosen)[10:], rows[10:], strict=True):
                first = ranked[0].expansion if ranked else ""
                right[size].append(score.sense_of(first, answer["senses"]) == answer["sense"])
    print("Right first, by examples:", {size: f"{mean(each):.1%}" for size, each in right.items()})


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
    for part in (acronyms, undefined, senses, methods, examples, speed, ordinary):
        if part.__name__ in sys.argv[1:] or (not sys.argv[1:] and part is not ordinary):
            part()
