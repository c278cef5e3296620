import json

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents, write_documents
from abbrev_core.formats.annotations.placing import places
from abbrev_core.records import BLOCK_BREAK, Document
from tests.teamwork import AKI, TEXT


def marked(text, *forms):
    return [
        (text[: p.short_span[0]].count(p.short_form), p.short_form, p.long_form)
        for p in places(text, *forms)
    ]


@pytest.mark.parametrize(
    ("text", "forms", "expected"),
    [
        # The number says which use of the short form it is.
        (
            "TNF and tumor factor. Tumor factor (TNF).",
            ("tnf", "TUMOR  factor"),
            [(1, "TNF", "Tumor factor")],
        ),
        ("IL-2 (interleukin\n2)", ("IL - 2", "interleukin 2"), [(0, "IL-2", "interleukin\n2")]),
        ("İs β–blocker (BB)", ("BB", "β-blocker"), [(0, "BB", "β–blocker")]),
        ("a b (AB), AB, a b [AB]", ("AB", "a b"), [(0, "AB", "a b"), (2, "AB", "a b")]),
        (
            "aortic stenosis as seen, or AS",
            ("AS", "aortic stenosis"),
            [(0, "AS", "aortic stenosis")],
        ),
        (
            "hepatitis B and C virus (HBV, HCV)",
            ("HBV", "hepatitis B virus"),
            [(0, "HBV", "hepatitis B virus")],
        ),
        ("the RNA virus (RNA)", ("RNA", "RNA virus"), [(1, "RNA", "RNA virus")]),
        ("tumor necrosis factor (TNF)", ("TNF", "tumor factor"), []),
        ("We saw BMI.", ("BMI", "body mass index"), []),
        (f"HR{BLOCK_BREAK}Hr\theart rate", ("HR", "heart rate"), [(0, "Hr", "heart rate")]),
        ("heart rate (HRV)", ("HR", "heart rate"), []),
        (f"heart rate{BLOCK_BREAK}(HR)", ("HR", "heart rate"), []),
    ],
)
def test_a_pair_is_placed_where_the_text_defines_it(text, forms, expected):
    assert marked(text, *forms) == expected


def said(path, content):
    path.write_text(content, "utf-8")
    found = {}
    for record in read_documents(path, of_a_system=True):
        found.setdefault(record.id, []).extend(
            [
                *(p.forms for p in record.pairs),
                *(("use", m.text, m.expansion) for m in record.mentions),
            ]
        )
    return found


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.jsonl",
            lines(
                {"id": "1", "pairs": [{"short_form": "A", "long_form": "a b"}]},
                {"id": 2, "pairs": []},
            ),
        ),
        (
            "a.jsonl",
            lines({"id": 1, "short_form": "A", "long_form": "a b"}, {"id": 2, "short_form": None}),
        ),
        ("a.jsonl", lines({"pmid": 1, "abbreviations": {"A": "a b"}}, {"id": 2})),
        (
            "a.json",
            json.dumps([{"id": 1, "pairs": [["A", "a b"]]}, {"id": 2, "pairs": None}], indent=1),
        ),
        ("a.csv", "id,short_form,long_form\n1,A,a b\n2,,\n"),
        ("a.csv", "```csv\nid,short_form,long_form\n1,A,a b\n2,,\n```\n"),
        ("a.txt", '```json\n{"id": 1, "pairs": [["A", "a b"]]}\n{"id": 2, "pairs": []}\n```\n'),
        ("a.csv", "Found pairs\n\nPMID;Long form;Abbreviation;Score\n1;a b;A;0,9\n;;;\n2\n"),
        ("a.txt", "id\tsf\tlf\tstatus\n1\tA\ta b\t\n2\tB\tb c\trejected\n"),
    ],
)
def test_ids_and_forms_are_enough(tmp_path, name, content):
    assert said(tmp_path / name, content) == {"1": [("A", "a b")], "2": []}


def test_senses_come_as_mentions_or_as_rows_of_their_kind(tmp_path):
    record = {"id": "1", "mentions": [{"text": "BMI", "expansion": "body mass index"}]}
    expected = {"1": [("use", "BMI", "body mass index")]}
    assert said(tmp_path / "a.jsonl", lines(record)) == expected
    assert said(tmp_path / "a.csv", "id,sf,lf,kind\n1,BMI,body mass index,use\n") == expected


@pytest.mark.parametrize(
    "format", ["jsonl", "xlsx", "csv", "bioc-xml", "prodigy", "doccano", "label-studio"]
)
@pytest.mark.parametrize("status", ["accepted", "suggested"])
def test_our_exports_can_be_a_systems_output(tmp_path, format, status):
    found = AKI.at(TEXT, AKI.short_span, AKI.long_spans, status=status)
    write_documents(
        [Document("d0", TEXT, pairs=(found,))], path := tmp_path / f"a.{format}", format
    )
    [record] = read_documents(path, of_a_system=True)
    assert (record.id, [pair.forms for pair in record.pairs]) == ("d0", [AKI.forms])


def test_half_a_pair_costs_the_document_none_of_its_others(tmp_path):
    record = {"id": 1, "pairs": [{"short_form": "B", "long_form": None}, ["A", "a b"]]}
    assert said(tmp_path / "a.jsonl", lines(record)) == {"1": [("B", ""), ("A", "a b")]}


def test_faults_are_named(tmp_path):
    with pytest.raises(AbbrevError, match="no row that names the columns id, short_form and long"):
        said(tmp_path / "a.csv", "1,A,a b\n2,B,b c\n")
    (path := tmp_path / "a.jsonl").write_text(
        lines({"id": 1, "pairs": [{"name": "A"}]}, {"pairs": []}, {"id": 3, "pairs": []})
    )
    report = ReadReport()
    assert [d.id for d in read_documents(path, report, of_a_system=True)] == ["3"]
    assert [problem.split(": ", 1)[1] for problem in report.problems] == [
        "line 1: has a pair with neither a short_form nor a long_form",
        "line 2: has neither the id nor the text of a document",
    ]
    with pytest.raises(AbbrevError, match="--suggestions NAME"):
        list(read_documents(path))


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        (
            "1234\nHeart rate (HR). \n  HR|Heart rate|0.99\nIt rose.\n\n5678\nNone.\n",
            ["1234", "5678"],
        ),
        (
            "1234|t|Heart rate (HR).\n  HR|Heart rate|1\n1234|a|It rose.\n\n5678|t|None.\n",
            ["1234", "5678"],
        ),
        (
            "a1\tHeart rate (HR).\r\n  HR|Heart rate|0.9\r\na1\tIt rose.\r\na2\tNone.\r\n",
            ["a1", "a2"],
        ),
        ("Heart rate (HR).\n  HR|Heart rate|0.99\nIt rose.\n\nNone.\n", None),
    ],
)
def test_ab3ps_own_output(tmp_path, content, ids):
    (path := tmp_path / "out").write_bytes(content.encode())
    first, second = read_documents(path)
    assert (first.text, second.text) == ("Heart rate (HR).\nIt rose.", "None.")
    assert [(p.spans, p.status) for p in first.pairs] == [(((12, 14), (0, 10)), "suggested")]
    assert not second.pairs and ids in (None, [first.id, second.id])
