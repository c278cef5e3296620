import json

import pytest

from abbrev_core.formats import read_documents, write_documents
from abbrev_core.records import Block, Document, Pair
from tests.formats.articles.papers import blocks, read


@pytest.mark.parametrize("format", ["bioc-xml", "bioc-json"])
def test_blocks_and_pairs_come_back_from_an_export(tmp_path, format):
    lines = {
        "title": "Mice",
        "heading": "Fat",
        "paragraph": "Brown fat (BF).",
        "caption": "Table 1",
        "table_row": "Age\t4",
        "note": "A note.",
        "list_entry": "bp\tbase pair",
    }
    text = "\n".join(lines.values())
    parts = tuple(
        Block((at := text.index(line), at + len(line)), kind, 3, 2 if kind == "heading" else None)
        for kind, line in lines.items()
    )
    pair = Pair.at(text, (20, 22), [(9, 18)], status="added")
    write_documents([Document("a", text, pairs=(pair,), blocks=parts)], tmp_path / "out", format)
    [back] = read_documents(tmp_path / "out")
    assert (back.text, back.blocks, back.pairs[0].spans) == (text, parts, pair.spans)


def collection(*passages):
    given = [{"infons": {"type": t, "section_type": s}, "text": text} for t, s, text in passages]
    return json.dumps({"documents": [{"id": "7", "passages": given}]})


def test_pubmed_centrals_passages_become_blocks(tmp_path):
    content = collection(
        ("front", "TITLE", "Mice"),
        ("title_1", "ABBR", "Abbreviations"),
        *(("paragraph", "ABBR", text) for text in ("BF", "brown fat", "bp", "base pair")),
        ("ref", "REF", "Smith"),
    )
    assert blocks(read(tmp_path, "a.json", content)) == [
        ("title", "Mice"),
        ("heading", "Abbreviations"),
        ("list_entry", "BF\tbrown fat"),
        ("list_entry", "bp\tbase pair"),
    ]


def test_an_abstract_has_no_blocks(tmp_path):
    content = collection(("title", "", "Mice"), ("abstract", "", "They were cold."))
    assert read(tmp_path, "a.json", content).blocks == ()
