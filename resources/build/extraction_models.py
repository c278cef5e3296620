"""Remake a shipped model: python resources/build/extraction_models.py ../shared/data default"""

import argparse
from dataclasses import replace
from pathlib import Path

from abbrev_core.extraction import SHIPPED
from abbrev_core.extraction.model_examples import SHIPPED_EXAMPLES, Examples
from abbrev_core.extraction.training import pretrain
from abbrev_core.extraction.training.pretrain_examples import from_lists
from abbrev_core.formats import read_documents
from abbrev_core.paths import resource_path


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
        generated = pretrain.generated_examples(model, texts)
        articles = [d for path in sorted(data.glob("articles/*.gz")) for d in read_documents(path)]
        unlabelled = Examples.joined([generated, from_lists(model, articles)])
        model, examples = pretrain.train_on_gold(model, unlabelled, gold)
        resource_path(SHIPPED_EXAMPLES).write_bytes(examples.to_bytes())
    resource_path(f"models/{model.name}.npz").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
