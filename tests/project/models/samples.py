"""Small invented gold, and projects that hold it."""

from itertools import product

from abbrev_core import Document
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from tests.teamwork import pair

WORDS = list(product(("red", "blue", "green", "pale", "dark"), ("kidney", "liver", "nerve"), "ab"))


def gold(number, colour, organ, kind, *, marked=True):
    long = f"{colour} {organ} {'mass' if kind == 'a' else 'volume'}"
    short = "".join(word[0] for word in long.split()).upper()
    text = f"Study {number}\nWe measured the {long} ({short}) twice."
    pairs = (pair(short, long, text, status="accepted"),) * marked
    return Document(f"g{number}", text, status="complete", pairs=pairs)


def project(path, *documents):
    store = Store.create(path)
    importer.import_documents(store, documents, "gold", curator="a")
    return store


def decided(long, short, status, text="We measured {} ({}) twice."):
    text = text.format(long, short)
    return Document(text, text, status="started", pairs=(pair(short, long, text, status=status),))


def lower_case_rejections():
    pairs = {
        "dpi": "days post inoculation",
        "wt": "wild type",
        "bp": "base pairs",
        "cfu": "colony forming units",
        "bpm": "beats per minute",
        "ppm": "parts per million",
    }
    return [decided(long, short, "rejected") for short, long in pairs.items()]
