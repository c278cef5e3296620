"""What `--complete` may make gold of another tool's export, and whose gold it is."""

import json
import zipfile

import pytest

from abbrev_core import AbbrevError, Project
from abbrev_core.formats import write_documents
from tests.formats.samples import HARD, forms, lines, read, saved

TEXT = "Adults with chronic heart failure (CHF) walked; CHF and ECG were noted."
LONG, SHORT, USE, UNDEFINED = (12, 33), (35, 38), (48, 51), (56, 59)
CHF = [("CHF", "chronic heart failure")]
PAIR = [(*LONG, "LF"), (*SHORT, "SF")]


def prodigy(spans=PAIR, **fields):
    marked = [dict(zip(("start", "end", "label", "answer"), s, strict=False)) for s in spans]
    return {"text": TEXT, "_input_hash": 1, "spans": marked, "answer": "accept", **fields}


def annotation(spans=PAIR, **fields):
    values = ({"start": a, "end": b, "labels": [label]} for a, b, label in spans)
    return {"result": [{"type": "labels", "value": value} for value in values], **fields}


def label_studio(*annotations):
    return {"id": 1, "data": {"text": TEXT}, "annotations": annotations}


def denotations(spans=PAIR):
    return [
        {"id": f"T{n}", "span": {"begin": a, "end": b}, "obj": label}
        for n, (a, b, label) in enumerate(spans)
    ]


def pubannotation(**fields):
    return {"sourcedb": "PubMed", "sourceid": "90000001", "text": TEXT, **fields}


def brat(spans):
    return "".join(f"T{n}\t{label} {a} {b}\t{TEXT[a:b]}\n" for n, (a, b, label) in enumerate(spans))


LAYOUTS = {
    "prodigy": prodigy,
    "label-studio": lambda spans: label_studio(annotation(spans)),
    "doccano": lambda spans: {"text": TEXT, "label": spans},
    "pubannotation": lambda spans: pubannotation(denotations=denotations(spans)),
}


@pytest.mark.parametrize("layout", [*LAYOUTS, "brat"])
@pytest.mark.parametrize(
    ("spans", "pairs", "may_be_complete"),
    [
        (PAIR, CHF, True),
        ([], [], True),
        ([*PAIR, (*USE, "SF"), (*UNDEFINED, "SF")], CHF, True),
        ([(*LONG, "Langform"), (*SHORT, "Kurzform")], [], False),
        ([*PAIR, (0, 6, "LF")], CHF, False),
        ([(*SHORT, "SF")], [], False),
    ],
)
def test_only_a_document_that_is_wholly_understood(tmp_path, layout, spans, pairs, may_be_complete):
    if layout == "brat":
        saved(tmp_path, brat(spans), "a.ann")
    content = TEXT if layout == "brat" else lines(LAYOUTS[layout](spans))
    [document], _ = read(tmp_path, content, "a.txt")
    assert (forms(document), document.finished_by != ()) == (pairs, may_be_complete)


@pytest.mark.parametrize(
    "content",
    [
        lines(prodigy(answer="ignore")),
        lines(prodigy(answer="reject")),
        lines(prodigy([], answer=None)),
        lines(prodigy([], _view_id="ner")),
        lines(prodigy([(*span, "reject") for span in PAIR])),
        lines(label_studio()),
        lines(label_studio(annotation(was_cancelled=True))),
        lines(label_studio(annotation(last_action="rejected"))),
        lines(label_studio({"result": [{"type": "choices", "value": {"choices": ["Unsure"]}}]})),
        lines({"text": TEXT, "annotation_id": None, "annotator": None}),
        lines({"text": TEXT, "ents": [{"start": 12, "end": 33, "label": "LF"}]}),
        lines({"text": TEXT, "marks": [[12, 33]]}),
        f"text\tshort form\tlong form\n{TEXT}\tCHF\tchronic heart failure\n",
        f"1|t|{TEXT}\n1\t35\t38\tCHF\tAbbreviation\t-\n\n",
    ],
)
def test_what_was_skipped_refused_or_not_read_is_no_gold(tmp_path, content):
    [document], _ = read(tmp_path, content)
    assert (document.pairs, document.finished_by) == ((), ())


def imported(folder, content, **options):
    """Who has completed the one document, and who has which long form in it."""
    path = content if not isinstance(content, str) else saved(folder, content)
    with Project.create(folder / "p.abbrev") as project:
        project.import_file(path, complete=True, **options)
        [document] = project.documents("all")
    decided = {p.curator: p.long_form for p in document.pairs if p.status == "accepted"}
    return {review.curator for review in document.reviews if review.complete}, decided


SHORTER = [(20, 33, "LF"), (*SHORT, "SF")]


@pytest.mark.parametrize(
    "content",
    [
        lines(
            prodigy(_annotator_id="ana"),
            prodigy(SHORTER, _annotator_id="ben"),
            prodigy([], _annotator_id="cy"),
            prodigy([], _annotator_id="dee", answer="ignore"),
        ),
        lines(
            label_studio(
                annotation(completed_by={"id": 1, "email": "ana"}, updated_at="2025-02-01"),
                annotation(SHORTER, completed_by="ana", updated_at="2025-01-01"),
                annotation(SHORTER, completed_by="ben"),
                annotation([], completed_by="cy"),
                annotation([], completed_by="dee", was_cancelled=True),
            )
        ),
        lines(
            pubannotation(
                tracks=[
                    {"project": "https://example.org/projects/ana", "denotations": denotations()},
                    {"project": "ben", "denotations": denotations(SHORTER)},
                    {"project": "cy", "denotations": []},
                ]
            )
        ),
        None,
    ],
    ids=["prodigy", "label-studio", "pubannotation", "doccano"],
)
def test_each_annotator_is_a_curator(tmp_path, content):
    if content is None:
        with zipfile.ZipFile(content := tmp_path / "a.zip", "w") as archive:
            for user, spans in {"ana": PAIR, "ben": SHORTER, "cy": [], "unknown": []}.items():
                record = {"id": 1, "text": TEXT, "label": spans, "Comments": []}
                archive.writestr(f"{user}.jsonl", lines(record))
    assert imported(tmp_path, content, curator="lead") == (
        {"ana", "ben", "cy"},
        {"ana": "chronic heart failure", "ben": "heart failure"},
    )


@pytest.mark.parametrize(("curator", "owner"), [("Ana", "Ana"), (None, "Label Studio user 1")])
def test_the_only_annotator_of_a_file_can_be_named(tmp_path, curator, owner):
    content = json.dumps([label_studio(annotation(completed_by=1))])
    assert imported(tmp_path, content, curator=curator) == ({owner}, {owner: CHF[0][1]})


def test_a_session_of_prodigy_without_a_name_is_nobody(tmp_path):
    [document], _ = read(tmp_path, lines(prodigy(_annotator_id="2025-07-25_14-50-21")))
    assert (document.pairs[0].curator, document.finished_by) == (None, ("",))


@pytest.mark.parametrize(
    ("standoff", "pairs"),
    [
        ("T0\tLF 12 33;26 33\nT1\tSF 35 38\nR1\tABBR Arg1:T1 Arg2:T0", CHF),
        ("T0\tLF 20 33;12 25;12 25\nT1\tSF 35 38\nR1\tABBR Arg1:T1 Arg2:T0", CHF),
        ("T0\tLF 12 39\nT1\tSF 35 38\nR1\tABBR Arg1:T1 Arg2:T0", []),
        ("T0\tLF 12 33\nT1\tSF 35 38;48 51\nR1\tABBR Arg1:T1 Arg2:T0", []),
        ("T0\tLF 12 33\nT1\tSF 35 38\nR1\tno_relation Arg1:T1 Arg2:T0", []),
    ],
)
def test_no_word_is_doubled_and_no_pair_is_made_up(tmp_path, standoff, pairs):
    saved(tmp_path, standoff, "a.ann")
    assert forms(read(tmp_path, TEXT, "a.txt")[0][0]) == pairs


def test_chained_fragments_of_pubannotation(tmp_path):
    spans = [(12, 19, "_FRAGMENT"), (26, 33, "LongForm"), (*SHORT, "ShortForm")]
    relations = [
        {"subj": "T1", "pred": "_lexicallyChainedTo", "obj": "T0"},
        {"subj": "T2", "pred": "abbreviates", "obj": "T1"},
    ]
    record = pubannotation(denotations=denotations(spans), relations=relations)
    [document], _ = read(tmp_path, lines(record))
    assert (document.id, forms(document)) == ("90000001", [("CHF", "chronic failure")])
    assert document.finished_by == ("",)


@pytest.mark.parametrize("line", ["{} {}", "{}\t{}", "{} NN I-NP {}", "{},{}"])
def test_conll_is_refused_by_name(tmp_path, line):
    tagged = [("Heart", "B-LF"), ("rate", "I-LF"), ("(", "O"), ("HR", "B-SF"), (")", "O")]
    with pytest.raises(AbbrevError, match="is CoNLL"):
        read(tmp_path, "\n".join(line.format(*each) for each in tagged), "train.txt")


@pytest.mark.parametrize("format", ["xlsx", "csv", "tsv"])
def test_our_table_of_pairs_is_not_taken_for_documents(tmp_path, format):
    write_documents([HARD], tmp_path / "out", format)
    with pytest.raises(AbbrevError, match="is a table of pairs"):
        read(tmp_path, (tmp_path / "out").read_bytes(), f"a.{format}")


def test_brat_can_open_our_names_and_those_of_release_0_2_still_come_back(tmp_path):
    write_documents([HARD], tmp_path / "brat", "brat")
    assert [file.name for file in tmp_path.glob("brat/*.txt")] == ["10.5555~2Fa~20b~3Ac.txt"]
    for stem in ("10.5555~2Fab", "10.5555%2Fab"):
        saved(tmp_path, "", f"{stem}.ann")
        assert read(tmp_path, TEXT, f"{stem}.txt")[0][0].id == "10.5555/ab"
