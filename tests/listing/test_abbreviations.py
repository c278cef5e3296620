import re
from dataclasses import replace

import pytest

from abbrev_core.listing import listing_of
from abbrev_core.records import Block, Document, Mention, Pair

KINDS = {"!": "title", "#": "heading", "|": "table_row", "~": "note", "-": "list_entry"}
HSP = "{heat shock protein} ([HSP])"


def paper(*lines, **fields):
    """A line's first character may give its kind. Pairs are written "{long form} ([short])"."""
    text, blocks, shorts, longs = "", [], [], []
    for line in lines:
        kind, start = KINDS.get(line[0], "paragraph"), len(text)
        for piece in re.split(r"(\{.*?\}|\[.*?\])", line[kind != "paragraph" :]):
            if piece[:1] in ("{", "["):
                (longs if piece[0] == "{" else shorts).append(
                    (len(text), len(text) + len(piece) - 2)
                )
            text += piece.strip("{}[]")
        blocks.append(Block((start, len(text)), kind, level=1 if kind == "heading" else None))
        text += "\n"
    pairs = (Pair.at(text, short, [long]) for short, long in zip(shorts, longs, strict=True))
    return Document("a", text, pairs=tuple(pairs), blocks=tuple(blocks), **fields)


def remarks(*lines, **fields):
    found = listing_of(paper(*lines, **fields)).abbreviations
    return {each.short_form: "; ".join(each.remarks) for each in found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"The {HSP} rose. HSPs guard cells.", ""),
        (f"The {HSP} rose. We used anti-HSP.", ""),
        (f"The {HSP} rose, unlike HSPA1A.", "never used again"),
        (f"HSP rose. The {HSP} guards cells.", "used before its definition"),
        (f"The {HSP} rose. {{Heat-shock proteins}} ([HSPs]) fell, as HSP does.", "defined twice"),
        (
            f"The {HSP} rose in {{hereditary spastic paraplegia}} ([HSP]), as HSP does.",
            "defined in two ways: also “hereditary spastic paraplegia”",
        ),
        ("In cold mice, HSP rose.", "never defined"),
    ],
)
def test_each_remark(text, expected):
    assert remarks(text) == {"HSP": expected}


def test_the_title_the_abstract_the_body_and_each_legend_stand_alone():
    assert remarks(
        "!HSP in mice",
        f"The {HSP} rose.",
        "#Introduction",
        f"The {HSP} guards cells. HSP is old.",
        "~[HSP], {heat shock protein}; [SD], {standard deviation}",
    ) == {"HSP": "", "SD": ""}


def test_a_single_letter_of_a_legend_is_listed_once_it_is_accepted():
    suggested = paper("~[L], {liver}; [K], {kidney}")
    liver, kidney = suggested.pairs
    decided = replace(suggested, pairs=(replace(liver, status="accepted"), kidney))
    assert listing_of(suggested).abbreviations == ()
    assert [each.long_form for each in listing_of(decided).abbreviations] == ["liver"]


def test_the_authors_list_is_compared_with_the_text():
    assert remarks(
        f"The {HSP} and {{brown fat}} ([BF]) rose in REM sleep, HSP more than BF.",
        "#Abbreviations",
        "-[HSP]\t{heat shock protein}",
        "-REM\trapid eye movement",
        "-WT\twild type",
    ) == {
        "BF": "not in the authors' list",
        "HSP": "",
        "REM": "",
        "WT": "in the authors' list but not in the text",
    }


def test_names_formulas_and_standard_abbreviations_need_no_definition():
    assert not remarks(
        "We cut DNA of the BRCA1 and MYB genes in NaCl (BD Biosciences, San Jose, CA) at phase II.",
        "As FIG. 2 shows, a search for salt AND water found HCOOH, HCN and COOH in YOU.",
        "The primer was TTG GAG TAA.",
        "#Authors' contributions",
        "We thank JMS for the mice.",
    )


def test_in_a_long_paper_an_unknown_acronym_that_comes_once_is_taken_for_a_name():
    found = remarks("We used MRI with QXZV, and then ZQJK, since ZQJK is quick.", "So on. " * 1000)
    assert list(found) == ["MRI", "ZQJK"]


def test_the_order_is_alphabetical_whatever_the_case_or_alphabet():
    found = remarks("{z} ([ZF]), {b} ([bp]), {a} ([α-SMA]), {c} ([CT]), {a} ([AF])")
    assert list(found) == ["AF", "α-SMA", "bp", "CT", "ZF"]


def test_curators_decisions_on_undefined_acronyms_count():
    mentions = (
        Mention("MRI", (4, 7), "magnetic resonance imaging", status="accepted"),
        Mention("CT", (12, 14), status="rejected"),
    )
    [found] = listing_of(paper("Her MRI and CT were clear.", mentions=mentions)).abbreviations
    assert (found.long_form, found.remarks) == ("magnetic resonance imaging", ("never defined",))
