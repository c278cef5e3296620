"""French documents made from french.txt. Run with a release, this trains a model on most."""

import sys
from pathlib import Path

from abbrev_core.extraction import Model, train
from abbrev_core.records import Document, Pair

_SENTENCES = (
    "Selon le rapport remis par notre {} ({}), le nombre de cas a baissé dans la région.",
    "Les auteurs remercient leur {} ({}) pour le prêt des locaux et des données.",
    "Un avis est demandé à chaque {} ({}) avant la fin de la saison (hiver).",
)
_REST = " Les élus de la ville et les membres du jury ont lu le texte lors de la séance du mois."


def documents():
    """Those to train on, and those to test on."""
    found = []
    lines = Path(__file__).with_name("french.txt").read_text("utf-8").splitlines()[1:]
    for number, line in enumerate(lines):
        short, long = line.split("=")
        text = _SENTENCES[number % len(_SENTENCES)].format(long, short) + _REST
        short_span, long_span = ((text.index(f), text.index(f) + len(f)) for f in (short, long))
        pair = Pair.at(text, short_span, [long_span], status="accepted")
        found.append(Document(short, text, status="complete", pairs=(pair,)))
    return found[:40], found[40:]


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(train(Model.shipped(), documents()[0]).to_bytes())
