"""Other tools' annotations: which become gold, and how offsets find their text."""

import json

import pytest

from tests.formats.samples import PUBTATOR, TEXTS, forms, lines, read, saved

TEXT = "😀😀😀 αβγ heat shock protein (HSP) rose; later on, HSP fell."
LONG, SHORT = (8, 26), (28, 31)
HSP = [("HSP", "heat shock protein")]


def brat(folder, standoff, text=TEXT):
    saved(folder, standoff, "a.ann")
    [document], report = read(folder, text, "a.txt")
    return document, report


def standoff(long=LONG, short=SHORT, labels=("LF", "SF")):
    return (
        f"T1\t{labels[0]} {long[0]} {long[1]}\theat shock protein\n"
        f"T2\t{labels[1]} {short[0]} {short[1]}\tHSP\n"
    )


RELATION = "R1\tABBR Arg1:T2 Arg2:T1\n"


@pytest.mark.parametrize("shift", [15, 12, 3, 1, -1], ids=str)
def test_offsets_are_moved_onto_their_text_only_where_that_is_unambiguous(tmp_path, shift):
    long, short = ((start + shift, end + shift) for start, end in (LONG, SHORT))
    document, report = brat(tmp_path, standoff(long, short) + RELATION)
    if shift == 15:
        assert document.pairs == ()
        assert "'HSP' (43-46) could mean several places" in report.problems[0]
        assert document.finished_by == ()
    else:
        assert document.pairs[0].spans == (SHORT, LONG)
        assert "moved onto their text: 2" in report.warnings[0]


def test_an_annotation_of_other_text_is_reported(tmp_path):
    document, report = brat(tmp_path, standoff().replace("heat", "cold") + RELATION)
    assert document.pairs == ()
    assert "'cold shock protein' (8-26) is not in the text" in report.problems[0]


@pytest.mark.parametrize(
    ("labels", "relation"),
    [
        (("LF", "SF"), ""),
        (("Long_Form", "short-form"), "R1\tRelated Arg1:T1 Arg2:T2\n"),
        (("Expansion", "Abbreviation"), ""),
        (("Protein", "Protein"), "R1\tAbbreviation_of Arg1:T1 Arg2:T2\n"),
    ],
)
def test_labels_as_projects_name_them(tmp_path, labels, relation):
    document, report = brat(tmp_path, standoff(labels=labels) + relation + "T3\tEvent 33 37\trose")
    assert (forms(document), document.pairs[0].status) == (HSP, "accepted")
    assert report.other_annotations == 1


def test_other_annotations_are_only_counted(tmp_path):
    document, report = brat(tmp_path, standoff(labels=("Gene", "Gene")) + "R1\tBinds A:T1 B:T2\n")
    assert (document.pairs, document.status, report.other_annotations) == ((), "new", 3)
    found, report = read(tmp_path, PUBTATOR)
    assert ([d.text for d in found], report.other_annotations) == (TEXTS, 2)


@pytest.mark.parametrize("shift", [0, 3], ids=["characters", "utf-16"])
def test_doccano_without_relations(tmp_path, shift):
    spans = [[8 + shift, 27 + shift, "LF"], [28 + shift, 31 + shift, "SF"]]
    [document], _ = read(tmp_path, lines({"id": 7, "text": TEXT, "label": spans}))
    assert (document.id, forms(document)) == ("7", HSP)


@pytest.mark.parametrize(("answer", "expected"), [("accept", HSP), ("reject", []), ("ignore", [])])
def test_only_accepted_tasks_of_prodigy_are_gold(tmp_path, answer, expected):
    spans = [{"start": 8, "end": 26, "label": "LF"}, {"start": 28, "end": 31, "label": "SF"}]
    [document], _ = read(tmp_path, lines({"text": TEXT, "spans": spans, "answer": answer}))
    assert forms(document) == expected


def test_bioc_in_the_wrapper_of_pubtator3_with_offsets_in_bytes(tmp_path):
    def annotation(role, text, offset):
        at = [{"offset": offset, "length": len(text)}]
        return {"id": role, "infons": {"type": role}, "text": text, "locations": at}

    marked = [annotation("LongForm", HSP[0][1], 7 + 20), annotation("ShortForm", "HSP", 7 + 40)]
    passages = [
        {"infons": {"type": "title"}, "offset": 0, "text": "Heat.", "annotations": []},
        {"infons": {"type": "abstract"}, "offset": 7, "text": TEXT, "annotations": marked},
    ]
    wrapped = {"PubTator3": [{"id": "90000001", "passages": passages}]}
    [document], _ = read(tmp_path, json.dumps(wrapped))
    assert (document.text, document.meta) == (f"Heat.\n{TEXT}", {"pmid": "90000001"})
    assert document.pairs[0].spans == ((34, 37), (14, 32))


def test_our_jsonl_needs_only_spans_or_forms(tmp_path):
    by_spans = {"short_span": SHORT, "long_spans": [LONG]}
    by_forms = {"short_form": "αβγ", "long_form": "rose", "status": "rejected", "curator": "second"}
    [document], _ = read(tmp_path, lines({"text": TEXT, "pairs": [by_spans, by_forms]}))
    assert forms(document) == [*HSP, ("αβγ", "rose")]
    assert [(p.status, p.curator) for p in document.pairs] == [
        ("accepted", None),
        ("rejected", "second"),
    ]


def test_a_document_that_has_lost_a_pair_is_not_complete(tmp_path):
    pairs = [{"short_span": SHORT, "long_spans": [LONG]}, {"short_span": [90, 99]}]
    [document], report = read(tmp_path, lines({"text": TEXT, "status": "complete", "pairs": pairs}))
    assert (forms(document), document.status) == (HSP, "started")
    assert "line 1: pair 2: the annotation at 90-99 is outside" in report.problems[0]


@pytest.mark.parametrize(("slip", "warnings"), [(-1, 2), (0, 0), (1, 2)])
def test_offsets_without_their_words_are_reported_if_they_seem_off(tmp_path, slip, warnings):
    labels = [[5 + slip, 15 + slip, "LF"], [17 + slip, 19 + slip, "SF"]]
    _, report = read(tmp_path, lines({"text": "Both heat shock (HS) rose.", "label": labels}))
    assert sum("may be misplaced" in warning for warning in report.warnings) == warnings
