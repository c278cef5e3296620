"""Remake resources/models/: python resources/build/extraction_models.py ../shared/data"""

import argparse
from dataclasses import replace
from pathlib import Path

from abbrev_core.extraction import SHIPPED
from abbrev_core.extraction.training.pretrain import fit_to_gold, fit_to_text
from abbrev_core.formats import read_documents
from abbrev_core.paths import resource_path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of abstracts.jsonl.gz and gold/")
    data = parser.parse_args().data
    texts = [document.text for document in read_documents(data / "abstracts.jsonl.gz")]
    gold = [
        replace(document, status="complete")
        for path in sorted(data.glob("gold/*.jsonl"))
        for document in read_documents(path)
    ]
    for name in SHIPPED:
        model = fit_to_text(name, texts)
        if model.wide:
            model = fit_to_gold(model, gold)
        resource_path(f"models/{name}.npz").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
