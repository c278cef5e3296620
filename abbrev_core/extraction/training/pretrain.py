"""How the shipped models are made."""

from collections.abc import Sequence
from dataclasses import replace

from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model import Model, text_key
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.ranker import Ranker
from abbrev_core.extraction.ranking.trainer import train_network
from abbrev_core.extraction.training import em
from abbrev_core.extraction.training.examples import collect
from abbrev_core.extraction.training.lexicon import mine
from abbrev_core.extraction.training.pretrain_examples import FROM_ARTICLES, generate
from abbrev_core.extraction.training.word_parts import train_word_parts
from abbrev_core.records import Document

# One passage in so many is kept from the default model, so that it can be measured on them.
HELD_OUT = 5
# Which candidates are valid depends on the parameters, so they are chosen again after EM.
_ROUNDS = 2
# One text in so many gives generated examples, and each of those weighs this much of a gold site.
_GENERATING = 6
_GENERATED_WEIGHT = 0.15


def train_on_text(name: str, texts: Sequence[str]) -> Model:
    """An HMM that has seen no labels."""
    untrained = Counts.untrained(name == "default")
    model = Model(name, untrained)
    for _ in range(_ROUNDS):
        estimate = em.maximise(model, untrained, em.valid_candidates(model, texts))
        model = replace(model, counts=estimate.counts.with_rare_operations())
    return model


def with_lexicon(
    model: Model, texts: Sequence[str], concepts: Sequence[Sequence[str]]
) -> tuple[Model, Examples]:
    """The model with a lexicon and word parts, and the examples that the texts give."""
    model = replace(model, lexicon=mine(model, texts, concepts))
    model = replace(model, word_parts=train_word_parts(model, texts))
    # With its own pairs in the lexicon, a text would train the ranker to trust nothing else.
    others = [text for number, text in enumerate(texts) if number % _GENERATING]
    found = generate(replace(model, lexicon=mine(model, others, concepts)), texts[::_GENERATING])
    return model, found.weighted(_GENERATED_WEIGHT)


def train_on_gold(
    model: Model, unlabelled: Examples, gold: Sequence[Document]
) -> tuple[Model, Examples]:
    """The model with a network, and the examples to ship with it."""
    examples = Examples.joined([unlabelled, collect(Ranker(model), gold)])
    network = train_network(examples)
    trained = frozenset({FROM_ARTICLES, *(text_key(document.text) for document in gold)})
    return replace(model, network=network, trained_texts=trained), examples.pruned(network)


def without_articles() -> Model:
    """The default model as it would be had it never seen the articles, to score it on them."""
    shipped = Model.shipped()
    network = train_network(Examples.shipped().without({FROM_ARTICLES}))
    return replace(shipped, network=network, trained_texts=shipped.trained_texts - {FROM_ARTICLES})
