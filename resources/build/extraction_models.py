"""Remake a shipped model: python resources/build/extraction_models.py ../shared/data default"""

import argparse
import gzip
from dataclasses import replace
from pathlib import Path

from abbrev_core.extraction import SHIPPED
from abbrev_core.extraction.model_examples import SHIPPED_EXAMPLES, Examples
from abbrev_core.extraction.training import pretrain
from abbrev_core.extraction.training.pretrain_examples import from_lists
from abbrev_core.formats import read_documents
from abbrev_core.paths import resource_path


def concepts(folder: Path) -> list[list[str]]:
    """The names of each concept, and each listed pair as a concept of two names."""
    with gzip.open(folder / "names.tsv.gz", "rt", encoding="utf-8") as lines:
        found = [line.rstrip("\n").split("\t")[1].split("|") for line in lines]
    with gzip.open(folder / "pairs.tsv.gz", "rt", encoding="utf-8") as lines:
        return found + [line.split("\t")[:2] for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the reference data")
    parser.add_argument("name", choices=SHIPPED)
    arguments = parser.parse_args()
    data = arguments.data
    texts = [document.text for document in read_documents(data / "abstracts.jsonl.gz")]
    gold = [
        replace(document, status="complete")
        for path in sorted(data.glob("gold/*.jsonl"))
        for document in read_documents(path)
    ]
    model = pretrain.train_on_text(arguments.name, texts)
    if model.extended:
        passages = [
            d.text for path in sorted(data.glob("passages/*")) for d in read_documents(path)
        ]
        texts += (text for number, text in enumerate(passages) if number % pretrain.HELD_OUT)
        model, generated = pretrain.with_lexicon(model, texts, concepts(data / "vocabularies"))
        articles = [d for path in sorted(data.glob("articles/*.gz")) for d in read_documents(path)]
        unlabelled = Examples.joined([generated, from_lists(model, articles)])
        model, examples = pretrain.train_on_gold(model, unlabelled, gold)
        resource_path(SHIPPED_EXAMPLES).write_bytes(examples.to_bytes())
    resource_path(f"models/{model.name}.npz").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
