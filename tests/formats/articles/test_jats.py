import json

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import read_documents
from tests.cli.running import abbrev, records
from tests.formats.articles.papers import blocks, jats, read


def body_of(tmp_path, *parts, **more):
    return blocks(read(tmp_path, "a.nxml", jats(*parts, **more)))[1:]


def test_each_part_is_a_block_and_floats_wait_for_the_end_of_their_paragraph(tmp_path):
    table = (
        "<table-wrap><label>Table 1</label><caption><p>Scores</p></caption><table>"
        "<tr><th>Group</th><th/><th>IQR<sup>a</sup></th></tr></table>"
        "<table-wrap-foot><fn><p><sup>a</sup>IQR, interquartile range</p></fn></table-wrap-foot>"
        "</table-wrap>"
    )
    inner = f"<sec><title>Scales</title><p>One {table}sentence.</p></sec>"
    body = f"<sec><title>Methods</title>{inner}</sec>"
    back = (
        "<app-group><app><title>Appendix</title><p>More.</p></app></app-group>"
        "<ref-list><title>References</title><ref>Smith</ref></ref-list>"
    )
    document = read(tmp_path, "a.nxml", jats(body, back))
    assert blocks(document) == [
        ("title", "Sleep"),
        ("heading", "Methods"),
        ("heading", "Scales"),
        ("paragraph", "One sentence."),
        ("caption", "Table 1 Scores"),
        ("table_row", "Group\t\tIQR"),
        ("note", "IQR, interquartile range"),
        ("heading", "Appendix"),
        ("paragraph", "More."),
    ]
    assert [block.level for block in document.blocks if block.level] == [1, 2, 1]


def test_no_pair_crosses_from_a_heading_into_a_paragraph(tmp_path):
    (tmp_path / "a.nxml").write_text(
        jats("<sec><title>Heat</title><p>Shock protein (HSP).</p></sec>")
    )
    [found] = records(abbrev(["extract", str(tmp_path / "a.nxml")]))
    assert not [pair for pair in found.get("pairs", []) if "Heat" in pair["long_form"]]


def cite(number):
    return f'<xref ref-type="bibr">{number}</xref>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (f"Examination<sup>{cite(12)}</sup> (MMSE)", "Examination (MMSE)"),
        (f"HAS{cite('<sup>15</sup>')} rose", "HAS rose"),
        (f"HAS{cite(15)},{cite(16)} rose", "HAS rose"),
        (f"rose.<sup>{cite(1)}</sup><sup>–</sup><sup>{cite(3)}</sup> It", "rose. It"),
        (f"rose [{cite(1)},{cite(3)}].", "rose [1,3]."),
        ("Examination<sup>12,13</sup> and HAS<sup>15</sup>.", "Examination and HAS."),
        ("kg/m<sup>2</sup>, 10<sup>5</sup>, Ca<sup>2+</sup>", "kg/m2, 105, Ca2+"),
        ("Ser<sup>473</sup> and [<sup>14</sup>C]urea", "Ser473 and [14C]urea"),
    ],
)
def test_raised_citations_go_and_other_superscripts_stay(tmp_path, markup, text):
    assert body_of(tmp_path, f"<p>{markup}</p>") == [("paragraph", text)]


ENTRIES = [("bp", "base pair"), ("E. coli", "Escherichia coli"), ("H&amp;E", "haem and eosin")]


def each(layout, between=""):
    return between.join(layout.format(*entry) for entry in ENTRIES)


def section(content):
    return f"<sec><title>List of abbreviations</title>{content}</sec>"


@pytest.mark.parametrize(
    "back",
    [
        f"<glossary><def-list>{each('<def-item><term>{}</term><def><p>{}</p></def></def-item>')}"
        "</def-list></glossary>",
        section(f"<array><tbody>{each('<tr><td>{}</td><td>{}</td></tr>')}</tbody></array>"),
        section(f"<p>The abbreviations used are: {each('{}, {}', '; ')}.</p>"),
        section(f"<p>{each('{} = {}', '; ')}.</p>"),
        section(each("<p>{}: {}</p>")),
        section(f"<list>{each('<list-item><p>{} – {}</p></list-item>')}</list>"),
        f"<fn-group><fn><p><bold>Abbreviations:</bold> {each('{}, {}', '; ')}.</p></fn></fn-group>",
    ],
)
def test_the_authors_list_becomes_entries_whatever_its_layout(tmp_path, back):
    (kind, _), *entries = body_of(tmp_path, "", back)
    assert kind == "heading"
    assert entries == [("list_entry", f"{a}\t{b}".replace("&amp;", "&")) for a, b in ENTRIES]


def test_a_list_in_sentences_is_left_as_it_is(tmp_path):
    prose = "Brown fat (BF), heat shock protein (HSP) and wild type (WT)."
    assert body_of(tmp_path, section(f"<p>{prose}</p>"))[1:] == [("paragraph", prose)]


def test_a_tables_legend_is_not_the_authors_list(tmp_path):
    legend = "Abbreviations: BMI, body mass index; SD, standard deviation."
    table = "<table><tr><td>BMI</td><td>SD</td></tr></table>"
    body = f"<table-wrap>{table}<table-wrap-foot><p>{legend}</p></table-wrap-foot></table-wrap>"
    assert body_of(tmp_path, body) == [("table_row", "BMI\tSD"), ("note", legend)]


def test_markup_that_is_nested_without_end_is_refused(tmp_path):
    with pytest.raises(AbbrevError, match="nested too deeply"):
        body_of(tmp_path, f"<p>{'<sup>' * 250}a{'</sup>' * 250}</p>")


def test_real_lists_are_read_whole(shared):
    folder = shared / "data" / "articles"
    for line in (folder / "listed.jsonl").read_text("utf-8").splitlines()[::4]:
        listed = json.loads(line)
        [document] = read_documents(folder / listed["file"])
        terms = [text.partition("\t")[0] for kind, text in blocks(document) if kind == "list_entry"]
        squeezed = {"".join(term.split()) for term in terms}
        assert {"".join(pair["short_form"].split()) for pair in listed["pairs"]} <= squeezed


MATHML = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>𝛽</mi></math>'
PREAMBLE = r"\documentclass[12pt]{minimal}\usepackage{upgreek}\begin{document}"


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (r"<tex-math>$\beta $</tex-math>", "TGF-β1"),
        (rf"<tex-math>{PREAMBLE}$$\upbeta$$\end{{document}}</tex-math>", "TGF-β1"),
        (r"<tex-math><![CDATA[\mbox {R}_ {\alpha}]]></tex-math>", "TGF-Rα1"),
        (rf"<alternatives><tex-math>\gamma</tex-math>{MATHML}</alternatives>", "TGF-β1"),
    ],
)
def test_a_formula_is_read_once_in_plain_letters(tmp_path, formula, text):
    body = f"<p>TGF-<inline-formula>{formula}</inline-formula>1</p>"
    assert body_of(tmp_path, body) == [("paragraph", text)]


def test_a_subtitle_follows_the_title(tmp_path):
    content = jats("<p>Text.</p>").replace(
        "</title-group>", "<subtitle>A trial</subtitle></title-group>"
    )
    assert blocks(read(tmp_path, "a.nxml", content))[0] == ("title", "Sleep: A trial")


def test_an_abbreviation_with_its_meaning_leaves_the_sentence_whole(tmp_path):
    marked = "<abbrev>REM<def><p>rapid eye movement</p></def></abbrev>"
    assert body_of(tmp_path, f"<p>In {marked} sleep, {marked} rose.</p>") == [
        ("paragraph", "In REM sleep, REM rose."),
        ("heading", "Abbreviations"),
        ("list_entry", "REM\trapid eye movement"),
    ]


def test_a_table_in_the_namespace_of_oasis_has_rows(tmp_path):
    row = "<o:row><o:entry>Age</o:entry><o:entry>42</o:entry></o:row>"
    body = f'<table-wrap><o:table xmlns:o="urn:oasis">{row}</o:table></table-wrap>'
    assert body_of(tmp_path, body) == [("table_row", "Age\t42")]
