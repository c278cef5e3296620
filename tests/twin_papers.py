"""Invented papers, and the forms in which other databases give them."""

import random
from dataclasses import replace

from abbrev_core.records import Document, Pair

_VOCABULARY = (
    "renal hepatic cardiac neural gastric dermal ocular spinal venous arterial acute chronic "
    "primary distal lateral basal index volume pressure signal lesion factor output density "
    "patients cohort trial samples dose onset relapse survival rose fell differed remained "
    "between during after without among under slightly markedly often rarely"
)
NOTICE = " © 2020 Elsevier B.V. All rights reserved."


def paper(number, *, cited=True):
    """An abstract of some 90 words that defines one pair."""
    chance, words = random.Random(number), _VOCABULARY.split()

    def sentence(length):
        return " ".join(chance.choices(words, k=length)).capitalize() + "."

    long_form = " ".join(chance.sample(words[:24], 3))
    short_form = "".join(word[0] for word in long_form.split()).upper()
    defining = f"We measured the {long_form} ({short_form}) and TNF-α in {number + 20} adults."
    rest = " ".join(sentence(14) for _ in range(5))
    text = f"{sentence(8)}\nBACKGROUND: {defining} RESULTS: {rest}"
    meta = {"pmid": str(30_000_000 + number), "doi": f"10.1000/Abc{number}"} if cited else {}
    return Document(meta.get("pmid", f"p{number}"), text, meta)


def from_scopus(document):
    meta = {"doi": document.meta["doi"].lower()} if document.meta else {}
    return Document(meta.get("doi", f"scopus-{document.id}"), document.text + NOTICE, meta)


def respelled(document):
    """With no id, no headings, the title in capitals and a Greek letter spelled out."""
    title, body = document.text.split("\n")
    body = body.replace("BACKGROUND: ", "").replace("RESULTS: ", "").replace("α", "alpha")
    return Document(f"wos-{document.id}", f"{title.upper().rstrip('.')}\n{body} (C) 2020 Wiley.")


def full_text(document):
    start = random.Random(document.id).randrange(1000, 10**6)
    body = "\n".join(paper(start + n).text for n in range(12))
    return Document(f"pdf-{document.id}", f"Journal of Tests 12\n{document.text}\n{body}")


def read(document, curator=None):
    """Complete, with its pair."""
    text = document.text
    start, bracket = text.index("measured the ") + 13, text.index(" (")
    spans = (bracket + 2, bracket + 5), [(start, bracket)]
    pair = Pair.at(text, *spans, status="accepted", curator=curator)
    return replace(document, status="complete", pairs=(pair,))
