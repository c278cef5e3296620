"""How much is found in whole papers, how like its JATS a PDF reads, and how long reading takes.

Run: python -m tests.benchmarks.articles
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pypdfium2

from abbrev_core.extraction import Engine
from abbrev_core.extraction.training.pretrain import without_articles
from abbrev_core.formats import read_documents, write_documents
from abbrev_core.listing import listing_of
from abbrev_core.listing.regions import Regions
from abbrev_core.records import Block

SHARED = Path(__file__).resolve().parents[3] / "shared"
ARTICLES, PDFS = SHARED / "data" / "articles", SHARED / "data" / "pdf"


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def read_all(folder, pattern):
    return [document for path in sorted(folder.glob(pattern)) for document in read_documents(path)]


def without_list(document):
    regions, lines, blocks, start = Regions(document), [], [], 0
    for block in document.blocks:
        if block.kind != "list_entry" and regions.at(block.span[0]) != "list":
            lines.append(line := document.text[slice(*block.span)])
            blocks.append(Block((start, start + len(line)), block.kind))
            start += len(line) + 1
    return replace(document, text="\n".join(lines), blocks=tuple(blocks))


def whole_sentences(marked, printed):
    """How many of the JATS's sentences stand unbroken in one block of the PDF, and of how many."""

    def letters(text):
        return re.sub(r"[^a-z\n]", "", text.lower())

    prose = (marked.text[slice(*b.span)] for b in marked.blocks if b.kind == "paragraph")
    sentences = [s for text in prose for s in re.split(r"(?<=[a-z\])]\.) (?=[A-Z])", text)]
    text, long = letters(printed.text), [sentence for sentence in sentences if len(sentence) > 60]
    return sum(letters(sentence) in text for sentence in long), len(long)


def plain_text(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def main(folder):
    # The shipped model has learnt from these articles, so it would be scored on its training data.
    engine = Engine(without_articles())

    def extracted(documents, name):
        found = engine.extract_many([each.text_with_breaks for each in documents], aligned=False)
        paired = [replace(d, pairs=tuple(pairs)) for d, pairs in zip(documents, found, strict=True)]
        write_documents(paired, folder / name, "jsonl")
        return paired

    def score(measure, reference, name):
        command = [sys.executable, SHARED / "tools" / "score.py", measure, reference, folder / name]
        return json.loads(subprocess.check_output(command))

    papers, seconds = timed(lambda: read_all(ARTICLES, "*.xml.gz"))
    print(f"JATS: {1000 * seconds / len(papers):.0f} ms a paper")
    paired = extracted(papers, "whole")
    print("listed:", score("listed", ARTICLES / "listed.jsonl", "whole"))
    extracted(list(map(without_list, papers)), "cut")
    print("listed, with the lists removed:", score("listed", ARTICLES / "listed.jsonl", "cut"))
    _, seconds = timed(lambda: list(map(listing_of, paired)))
    print(f"list of abbreviations: {1000 * seconds / len(papers):.0f} ms a paper")

    printed, seconds = timed(lambda: read_all(PDFS, "*.pdf"))
    _, bare = timed(lambda: list(map(plain_text, PDFS.glob("*.pdf"))))
    print(f"PDF: {seconds / len(printed):.2f} s a paper, {seconds / bare:.1f} times its bare text")
    marked = extracted(read_all(PDFS, "*.xml.gz"), "jats")
    extracted(printed, "pdf")
    print("same:", score("same", folder / "jats", "pdf"))
    whole, count = map(sum, zip(*map(whole_sentences, marked, printed), strict=True))
    print(f"sentences unbroken in the PDF: {whole:,} of {count:,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
