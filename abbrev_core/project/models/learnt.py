"""What a model has learnt beyond the shipped one, in a curator's words."""

from collections.abc import Iterator

import numpy as np

from abbrev_core.extraction import Model
from abbrev_core.extraction.ranking.network import probabilities
from abbrev_core.extraction.ranking.trainer import as_weights
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.project.models.choices import some_of, wording
from abbrev_core.records import SUGGESTED_ABOVE

_MOST_TRAITS = 3
# Smaller changes than these are not worth a sentence.
_LEAST_READINGS, _LEAST_CONFIDENCE_SHIFT = 4, 0.1
# By the feature that marks them.
_TRAITS = {
    "short_all_lower": "all-lower-case short forms",
    "short_single": "one-character short forms",
    "short_double": "two-character short forms",
    "short_long": "short forms of six characters or more",
    "short_full_stops": "short forms with full stops",
    "short_spaces": "short forms of several words",
    "short_plural": "plural short forms",
    "short_greek": "short forms with Greek letters",
    "short_digits": "short forms with digits",
    "short_hyphens": "short forms with a hyphen or slash",
    "short_capitalised": "capitalised words as short forms",
    "fragments": "long forms in several fragments",
    "reversed": "long forms that follow their short form",
    "proper_name": "capitalised names as long forms",
    "one_word": "one-word long forms",
    "brackets": "long forms with a bracket inside",
    "commas": "long forms with a comma",
    "first_stop_word": "long forms that start with a small word",
    "first_digit": "long forms that start with a number",
    "lead_words": "long forms that start with a word that gives no letter",
    "after_hyphen": "long forms that start after a hyphen",
    "skipped_words": "long forms with a word that gives no letter",
    "unmatched_upper": "short forms with a letter that has no source",
    "moved": "short forms whose letters are out of order",
}
_RULES = {
    "ban": "It leaves out whole kinds of pair",
    "function word": "It takes these for small words, like “of”, that short forms skip",
    "substitution": "It knows new substitutions",
    "suggest": "It suggests these pairs wherever they are defined",
    "leave out": "It no longer suggests these pairs",
}


def sentences(model: Model) -> list[str]:
    found = [*_rules(model), *_ranking(Model.shipped(model.name), model)]
    return found or ["It has learnt nothing that shows yet."]


def _rules(model: Model) -> Iterator[str]:
    rules = model.listed_rules()
    for sort, opening in _RULES.items():
        own = (rule for rule in rules if rule.sort == sort)
        names = [
            wording(rule) if sort == "substitution" else " = ".join(filter(None, rule[1:]))
            for rule in own
        ]
        if names:
            yield f"{opening}: {some_of(names, 12 if sort == 'function word' else 4)}."


def _ranking(before: Model, after: Model) -> Iterator[str]:
    """The kinds of reading whose mean confidence has moved most, on the project's examples."""
    if not (before.network and after.network and len(after.examples)):
        return
    examples = after.examples
    features = examples.features.astype(np.float32)
    old, new = (
        probabilities(network.logits(features) + features @ as_weights(own), examples.starts)
        for network, own in ((before.network, before.adjustment), (after.network, after.adjustment))
    )
    unexplained = np.maximum(old, new) > SUGGESTED_ABOVE
    for _ in range(_MOST_TRAITS):
        # Kinds overlap, so the one that explains most is taken first, and its readings set aside.
        rows = {t: unexplained & (features[:, FEATURES.index(f)] > 0) for f, t in _TRAITS.items()}
        shifts = {t: (new - old)[own] for t, own in rows.items() if own.sum() >= _LEAST_READINGS}
        clear = [t for t, own in shifts.items() if abs(own.mean()) >= _LEAST_CONFIDENCE_SHIFT]
        if not clear:
            return
        _, trait = max((shifts[t].mean() * shifts[t].sum(), t) for t in clear)
        then, now = old[rows[trait]].mean(), new[rows[trait]].mean()
        unexplained &= ~rows[trait]
        yield (
            f"It is {'more' if now > then else 'less'} ready to suggest {trait}: "
            f"their usual confidence went from {then:.0%} to {now:.0%}."
        )
