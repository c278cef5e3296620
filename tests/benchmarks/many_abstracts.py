"""As many different abstracts as a benchmark needs."""

from itertools import cycle, islice
from pathlib import Path

from abbrev_core import Document
from abbrev_core.formats import read_documents

ABSTRACTS = Path(__file__).resolve().parents[3] / "shared/data/abstracts.jsonl.gz"


def many_abstracts(count, prefix="a"):
    """The reference ones over and over. Each round swaps two letters, so that none is a twin."""
    source = list(read_documents(ABSTRACTS))
    swaps = [str.maketrans(f"r{x}R{x.upper()}", f"{x}r{x.upper()}R") for x in "rlmpcdgb"]
    texts = (document.text.translate(swap) for swap in cycle(swaps) for document in source)
    return (Document(f"{prefix}{n}", text) for n, text in enumerate(islice(texts, count)))
