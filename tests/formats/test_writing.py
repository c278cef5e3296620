"""Round trips, other programs' reading of our files, and files that appear whole."""

import csv
import json
import zipfile
from dataclasses import replace

import bioc
import jsonschema
import lxml.html
import pandas
import pytest
from bioc import biocjson, biocxml, brat
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from abbrev_core import Extractor
from abbrev_core.errors import AbbrevError
from abbrev_core.formats import READERS, WRITERS, read_documents, write_documents
from abbrev_core.paths import resource_path
from abbrev_core.records import Adjudication, Block, Document, Event, Mention, Pair, Remark, Review
from tests.formats.samples import ANNOTATED, HARD, PLAIN, pair_in

BOTH_WAYS = [
    name for name in WRITERS if name in READERS and name not in ("csv", "tsv", "xlsx", "html")
]
FULL = replace(
    ANNOTATED,
    status="complete",
    pairs=(replace(ANNOTATED.pairs[0], curator="first", confidence=0.5, bulk=True, blind=True),),
    mentions=(Mention("Heat", (0, 4), "warmth", "global", 0.5, "accepted", "first"),),
    reviews=(Review("first", True, True, "off topic", (Remark((), True, "Look\nagain"),)),),
    adjudications=(Adjudication((24, 47), "second", ANNOTATED.pairs, note="So.", basis="ab"),),
    reserved=True,
    removed=True,
    history=(Event("e2", "1f", "complete", "", "{}", "1f", 2.5, 2, "e1"),),
    project_history=(Event("e3", "", "guidelines", "", '"Be brief."', "1f", 3.5, 3),),
    curator_ids={"first": "1f"},
    blocks=(Block((0, 4), "heading", 1, 1), Block((5, 9), "paragraph")),
)


def written(folder, format, *documents):
    write_documents(documents, folder / format, format)
    return folder / format


def essence(documents):
    return {d.id: (d.text, {(p.spans, p.status) for p in d.pairs}) for d in documents}


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_round_trip_with_emoji_crlf_and_fragments(tmp_path, format):
    found = list(read_documents(written(tmp_path, format, HARD, PLAIN, ANNOTATED)))
    assert essence(found) == essence([HARD, PLAIN, ANNOTATED])
    if format != "brat":
        assert [d.meta for d in found] == [HARD.meta, {}, ANNOTATED.meta]


@st.composite
def annotated_texts(draw):
    words = draw(st.lists(st.text("aB1é𝛼😀<&\"'(", min_size=1, max_size=3), min_size=3, max_size=8))
    text, spans = "", []
    for word in words:
        text += draw(st.sampled_from([" ", "  ", "\u00a0", "\t", "-", "", " \n", "\r\n "]))
        spans.append((len(text), len(text + word)))
        text += word
    chosen = st.lists(st.sampled_from(spans), min_size=2, max_size=3, unique=True)
    pairs = [
        Pair.at(text, short, long, status="accepted")
        for short, *long in draw(st.lists(chosen, max_size=3))
    ]
    return Document("d", text, pairs=tuple(pairs))


@pytest.mark.parametrize("format", BOTH_WAYS)
@given(document=annotated_texts())
def test_round_trip_of_any_spans(tmp_path_factory, format, document):
    path = written(tmp_path_factory.mktemp("trip"), format, document)
    assert essence(read_documents(path)) == essence([document])


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_suggestions_and_rejections_never_return_as_gold(tmp_path, format):
    statuses = ("suggested", "rejected", "accepted", "suggested")
    pairs = tuple(replace(p, status=s) for p, s in zip(HARD.pairs, statuses, strict=True))
    [found] = read_documents(written(tmp_path, format, replace(HARD, pairs=pairs)))
    assert [pair.short_form for pair in found.pairs if pair.status == "accepted"] == ["HSP"]


def test_jsonl_keeps_everything_and_fits_its_schema(tmp_path):
    aligned = replace(ANNOTATED, pairs=tuple(Extractor.load().extract(ANNOTATED.text)))
    assert aligned.pairs[0].alignment
    path = written(tmp_path, "jsonl", FULL, HARD, PLAIN, aligned)
    assert list(read_documents(path)) == [FULL, HARD, PLAIN, aligned]
    schema = json.loads(resource_path("schema/document.schema.json").read_text("utf-8"))
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for record in records:
        jsonschema.validate(record, schema)
    assert records[0].keys() == schema["properties"].keys()
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(records[0] | {"pairs": [{"short_form": "a"}]}, schema)


@pytest.mark.parametrize("engine", ["ujson", "pyarrow"])
def test_pandas_reads_our_jsonl(tmp_path, engine):
    path = written(tmp_path, "jsonl", FULL, HARD, PLAIN)
    frame = pandas.read_json(path, lines=True, engine=engine)
    assert list(frame["text"]) == [FULL.text, HARD.text, PLAIN.text]
    assert frame["pairs"][1][0]["long_form"] == "left atrium"


@pytest.mark.parametrize(("format", "library"), [("bioc-xml", biocxml), ("bioc-json", biocjson)])
def test_the_bioc_package_reads_our_bioc(tmp_path, format, library):
    with written(tmp_path, format, HARD, ANNOTATED).open(encoding="utf-8") as stream:
        collection = library.load(stream)
    hard, simple = collection.documents
    title, abstract = hard.passages
    assert f"{title.text}\n{abstract.text}" == HARD.text
    forms = {each.id: each for each in abstract.annotations}
    assert forms["LF0"].infons == {"type": "ABBR", "ABBR": "LongForm"}
    assert [HARD.text[at.offset : at.end] for at in forms["LF0"].locations] == ["left", "atrium"]
    nodes = {(node.role, node.refid) for node in abstract.relations[0].nodes}
    assert nodes == {("ShortForm", "SF0"), ("LongForm", "LF0")}
    bioc.validate(bioc.BioCCollection.of_documents(simple))


def test_the_bioc_package_reads_our_brat(tmp_path):
    [standoff] = written(tmp_path, "brat", HARD).glob("*.ann")
    document = brat.loads(HARD.text, standoff.read_text("utf-8"))
    forms = {entity.id: entity.text for entity in document.entities}
    assert [
        (forms[r.arguments["Arg1"]], forms[r.arguments["Arg2"]]) for r in document.relations
    ] == [
        ("LA", "left atrium"),
        ("RA", "right atrium"),
        ("HSP", "heat shock protein"),
        ("E2", "œstradiol"),
    ]


def test_brat_gives_every_id_a_file_of_its_own_in_the_folder(tmp_path):
    ids = ["../up", "a", "A", ".hidden", "con", "é" * 200]
    folder = written(tmp_path, "brat", *(Document(id_, f"Text {id_}") for id_ in ids))
    assert list(tmp_path.iterdir()) == [folder]
    assert {d.text for d in read_documents(folder)} == {f"Text {id_}" for id_ in ids}


SIMPLE = Document("1", "Big cat (BC) ran.", status="complete")
SIMPLE = replace(SIMPLE, pairs=(pair_in(SIMPLE.text, "BC", "Big cat"),))


def test_the_layout_of_prodigy(tmp_path):
    task = json.loads(written(tmp_path, "prodigy", SIMPLE).read_bytes())
    long = {"start": 0, "end": 7, "token_start": 0, "token_end": 1, "label": "LF"}
    short = {"start": 9, "end": 11, "token_start": 3, "token_end": 3, "label": "SF"}
    assert "".join(token["text"] + " " * token["ws"] for token in task["tokens"]) == SIMPLE.text
    assert (task["spans"], task["answer"]) == ([long, short], "accept")
    assert task["relations"] == [
        {"head": 3, "child": 1, "label": "ABBR", "head_span": short, "child_span": long}
    ]


def test_the_layout_of_doccano(tmp_path):
    record = json.loads(written(tmp_path, "doccano", SIMPLE).read_bytes())
    assert record["entities"] == [
        {"id": 0, "start_offset": 0, "end_offset": 7, "label": "LF"},
        {"id": 1, "start_offset": 9, "end_offset": 11, "label": "SF"},
    ]
    assert record["relations"] == [{"id": 0, "from_id": 1, "to_id": 0, "type": "ABBR"}]


def test_the_layout_of_label_studio_fits_its_config(tmp_path):
    [task] = json.loads(written(tmp_path, "label-studio", SIMPLE).read_bytes())
    long, short, relation = task["annotations"][0]["result"]
    assert long["value"] == {"start": 0, "end": 7, "text": "Big cat", "labels": ["LF"]}
    assert (relation["from_id"], relation["to_id"]) == (short["id"], long["id"])
    config = resource_path("schema/label_studio.xml").read_text("utf-8")
    assert f'name="{long["from_name"]}" toName="{long["to_name"]}"' in config


def test_conll_tags(tmp_path):
    assert written(tmp_path, "conll", SIMPLE).read_text() == (
        "-DOCSTART- -X- O O\n\nBig\tB-LF\ncat\tI-LF\n(\tO\nBC\tB-SF\n)\tO\nran\tO\n.\tO\n\n"
    )
    rows = [line.split("\t") for line in written(tmp_path, "conll", HARD).read_text().splitlines()]
    assert [row[0] for row in rows if row[-1] == "B-SF"] == ["LA", "HSP", "E2"]


CELLS = ["=SUM(A1)", "+1+1", "-2+3", "@cmd", "\t=1", "SEPT2", "1E5", "007", "<r>x</r>", "{=A1}"]
RISKY = [
    Document(cell, cell, pairs=(Pair.at(cell, (0, len(cell)), [(0, len(cell))], curator=cell),))
    for cell in CELLS
]


def test_no_csv_cell_runs_as_a_formula(tmp_path):
    with written(tmp_path, "csv", *RISKY).open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert [row["short_form"].removeprefix("'") for row in rows] == CELLS
    assert not [c for row in rows for c in row.values() if c.strip().startswith(tuple("=+-@"))]


def test_xlsx_cells_stay_the_text_that_they_are(tmp_path):
    path = written(tmp_path, "xlsx", *RISKY).rename(tmp_path / "pairs.xlsx")
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    assert [row[header.index("short_form")] for row in rows] == CELLS
    with zipfile.ZipFile(path) as archive:
        assert b"</f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_the_report_escapes_all_text_and_loads_nothing(tmp_path):
    markup = '<img src=x onerror="go()"></p><script>go()</script>'
    text = f"{markup} Heat shock protein (HSP) rose."
    [aligned] = Extractor.load().extract(text)
    pairs = (aligned, pair_in(text, "<img", "<script>", curator=markup))
    document = Document(markup, text, {"journal": f"{markup}!"}, pairs=pairs)
    page = lxml.html.parse(written(tmp_path, "html", document)).getroot()
    assert not page.xpath("//script | //img | //link | //*[@src or @href]")
    [shown] = page.find_class("text")
    assert shown.text_content() == text
    assert "".join(mark.text for mark in shown.find_class("M")) == "Heat shock protein"
    assert page.text_content().count(markup) == 4


@pytest.mark.parametrize("format", WRITERS)
def test_a_failed_export_leaves_what_was_there(tmp_path, format):
    def failing():
        yield HARD
        raise OSError(28, "No space left on device")

    if WRITERS[format].suffix:
        (tmp_path / "out").write_text("earlier")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(AbbrevError, match="out: cannot be written: No space left"):
        write_documents(failing(), tmp_path / "out", format)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("format", WRITERS)
def test_nothing_is_under_the_name_until_all_is_written(tmp_path, format):
    def watched():
        yield HARD
        assert not (tmp_path / "out").exists()

    write_documents(watched(), tmp_path / "out", format)
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]


def test_brat_never_replaces_a_folder_with_files(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(AbbrevError, match="exists already"):
        write_documents([HARD], tmp_path, "brat")
