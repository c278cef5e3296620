"""Pictures of the Model page."""

import random
from itertools import product
from pathlib import Path

from abbrev_core.project import retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Pair
from tests.screenshots.camera import Camera

UNITS = {
    "dpi": "days post inoculation", "bpm": "beats per minute", "cfu": "colony forming units",
    "ppm": "parts per million", "pfu": "plaque forming units", "rpm": "revolutions per minute",
    "hpf": "hours post fertilisation", "bw": "body weight", "wt": "wild type", "bp": "base pairs",
}  # fmt: skip


def invented_gold() -> list[Document]:
    """A project that wants no lower-case units, and that writes R for "kidney"."""
    words = list(
        product(
            ("acute", "chronic", "mean", "total", "early", "focal"),
            ("kidney", "liver", "bone", "nerve", "skin"),
            ("injury", "volume", "failure", "density"),
        )
    )
    chance, documents = random.Random(1), []
    for number, parts in enumerate(chance.sample(words, len(words)), 1):
        long = " ".join(parts)
        short = "".join("R" if word == "kidney" else word[0] for word in parts).upper()
        text = f"Study {number}\nWe recorded {long} ({short}) in every patient."
        if number % 4 == 0:
            text += " Results are given in {1} ({0}).".format(*chance.choice([*UNITS.items()]))
        short_span, long_span = ((at := text.index(w), at + len(w)) for w in (short, long))
        pair = Pair.at(text, short_span, [long_span], status="accepted")
        documents.append(Document(f"study-{number}", text, status="complete", pairs=(pair,)))
    return documents


def model(folder: Path) -> None:
    gold, path = invented_gold(), folder / "kidney.abbrev"
    unread = [Document(s, f"Methods\nWe counted {long} ({s}) daily.") for s, long in UNITS.items()]
    with Store.create(path) as store:
        importer.import_documents(store, unread, "unread")
        for part in (gold[:8], gold[8:20], gold[20:40]):
            importer.import_documents(store, part, "gold", curator="first")
            retrain.retrain(store)
        importer.import_documents(store, gold[40:], "gold", curator="first")
    with Camera(path) as camera:
        camera.press("Ctrl+4")
        camera.take("model")
        camera.press("S")
        camera.take("model-rules")
