"""Simulated curators who never finish a document, and are right in all that they decide."""

import random
from dataclasses import replace

from abbrev_core.records import Review

# Which sorts of decision each makes.
HABITS = {
    "only rejects": {"rejected", "wrong edge"},
    "only accepts": {"accepted"},
    "only adds": {"added", "kept miss"},
    "only corrects": {"corrected"},
    "only dismisses misses": {"dismissed"},
    "decides half": {"accepted", "rejected", "corrected", "added", "kept miss"},
    "screens": {"accepted", "rejected", "corrected", "dismissed", "kept miss"},
}


def as_decided(gold, engine, habit):
    analyses = engine.analyse_many([document.text for document in gold], aligned=False)
    chance, documents = random.Random(0), []
    for document, analysis in zip(gold, analyses, strict=True):
        pairs = tuple(
            pair
            for sort, pair in decisions(document, analysis)
            if sort in HABITS[habit] and (habit != "decides half" or chance.random() < 0.5)
        )
        reviews = (Review("a", screened=True),) * (habit == "screens")
        status = "started" if pairs or reviews else "new"
        documents.append(replace(document, status=status, pairs=pairs, reviews=reviews))
    return documents


def decisions(document, analysis):
    right, defined = {p.forms for p in document.pairs}, {p.short_form for p in document.pairs}
    misses = [site.readings[0] for site in analysis.misses if site.probability > 0.01]
    for pair in analysis.pairs:
        if pair.forms in right:
            yield "accepted", replace(pair, status="accepted")
        else:
            sort = "wrong edge" if pair.short_form in defined else "rejected"
            yield sort, replace(pair, status="rejected")
    for pair in misses:
        if pair.short_form not in defined:
            yield "dismissed", replace(pair, status="rejected")
    for pair in document.pairs:
        if any(pair.forms == other.forms for other in analysis.pairs):
            continue
        if any(pair.short_form == other.short_form for other in analysis.pairs):
            yield "corrected", replace(pair, status="corrected")
        else:
            is_listed = any(pair.short_form == other.short_form for other in misses)
            yield "kept miss" if is_listed else "added", replace(pair, status="added")
