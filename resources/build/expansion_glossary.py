"""Remake the shipped glossary with the default extractor, after expansion_words.py.

python resources/build/expansion_glossary.py ../shared/data
"""

import sys
from pathlib import Path

from abbrev_core.expansion.definitions import extracted
from abbrev_core.expansion.glossary.library import Library
from abbrev_core.expansion.glossary.shipped import pack_layer
from abbrev_core.expansion.language.words import write_resource
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents

if __name__ == "__main__":
    documents = read_documents(Path(sys.argv[1]) / "abstracts.jsonl.gz")
    library = Library(extracted(Engine(Model.shipped()), documents))
    write_resource("glossary.tsv", pack_layer(library))
