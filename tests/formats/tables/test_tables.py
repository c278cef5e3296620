"""CSV, TSV and xlsx as databases and people save them."""

import io

import pytest
import xlsxwriter

from abbrev_core.formats.streams.report import UnclearColumn
from tests.formats.samples import ABSTRACTS, CITATIONS, PMIDS, TEXTS, each, read, workbook

CSV = CITATIONS["csv"]
SAME_TABLE = {
    "semicolons": CITATIONS["tsv"].replace("\t", ";"),
    "bars": CITATIONS["tsv"].replace("\t", "|"),
    "separator named": "sep=;\n" + CITATIONS["tsv"].replace("\t", ";"),
    "title rows": 'Abstracts\n"Searched on","1 May"\n,,,\n' + CSV,
    "empty rows": CSV.replace("\n", "\n,,,,,\n\n"),
    "header spelling": CSV.replace("PMID,Title,Abstract", " PubMed_ID , ARTICLE TITLE, abstract "),
    "header repeated": CSV.replace("\n90000002", "\n" + CSV.split("\n")[0] + "\n90000002"),
    "ids as floats": CSV.replace("\n90000001", "\n90000001.0"),
    "ids grouped": CSV.replace("\n90000001", '\n"90,000,001"'),
    "zotero": "Key,Title,Abstract Note,Extra\n" + each('K,{title},"{abstract}",PMID: {pmid}\n'),
    "web of science": "PT\tTI\tID\tAB\tPM\tUT\n"
    + each('J\t{title}\t"a" b\t{abstract}\t{pmid}\tWOS:1\t\n'),
    "on its side": each(
        '"TITLE","{title}"\n"AUTHOR NAMES","A","B"\n'
        '"ABSTRACT","{abstract}"\n"MEDLINE PMID","{pmid}"\n\n'
    ),
    "on its side, in tabs": each("Title\t{title}\nPMID\t{pmid}\nAbstract\t{abstract}\n"),
    "a title and an abstract above the header": "Title:,My search\nAbstract:,Not yet\n" + CSV,
    "workbook": workbook(),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_the_same_table(tmp_path, name):
    found, report = read(tmp_path, SAME_TABLE[name])
    assert [(d.id, d.text) for d in found] == list(zip(PMIDS, TEXTS, strict=True))
    assert report.problems == []


def test_quotation_marks_and_line_ends_within_a_cell(tmp_path):
    [document], _ = read(tmp_path, 'id,text\r\n1,"So ""called""; a, b\r\nand c"\r\n')
    assert document.text == 'So "called"; a, b\nand c'


def test_a_stray_quotation_mark_or_separator_spoils_only_its_row(tmp_path):
    found, report = read(
        tmp_path, 'id,text\n1,"Open, words\n2,"Fine words"\n3,a,b\n4,More\n', "a.csv"
    )
    assert [d.id for d in found] == ["2", "4"]
    assert [problem.split(": ")[1] for problem in report.problems] == ["line 2", "line 4"]


def test_an_ambiguous_table_names_its_columns_and_the_flag(tmp_path):
    table = "Nr,Summary,Comment\n" + each('1,"{abstract}",We read this one twice over\n')
    with pytest.raises(UnclearColumn, match="--text-column: Nr, Summary, Comment") as raised:
        read(tmp_path, table, "a.csv")
    assert (raised.value.guess, raised.value.rows[0][1]) == (1, ABSTRACTS[0])
    for choice in ("summary", "2"):
        found, _ = read(tmp_path, table, "a.csv", text_column=choice)
        assert tuple(d.text for d in found) == ABSTRACTS
    with pytest.raises(UnclearColumn, match="no column is called Body"):
        read(tmp_path, table, "a.csv", text_column="Body")


@pytest.mark.parametrize("header", ["Nr,Zusammenfassung\n", ""])
def test_the_only_column_of_prose_is_taken_and_named(tmp_path, header):
    found, report = read(tmp_path, header + each('{pmid},"{abstract}"\n'), "a.csv")
    assert tuple(d.text for d in found) == ABSTRACTS
    assert "the text is taken from" in report.warnings[0]


def test_a_sheet_that_explains_the_columns_gives_no_documents(tmp_path):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        citations, labels = book.add_worksheet(), book.add_worksheet("labels")
        citations.write_column(0, 0, ["AB", *ABSTRACTS])
        labels.write_column(0, 0, ["AB", "DD", "TI"])
        labels.write_column(0, 1, ["Abstract", "The date on which it was delivered", "Title"])
    found, report = read(tmp_path, stream.getvalue())
    assert tuple(d.text for d in found) == ABSTRACTS
    assert "the sheet labels" in report.warnings[0]


def test_every_sheet_with_a_text_column_is_read(tmp_path):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        book.add_worksheet("About").write(0, 0, "Made on a Monday")
        for pmid, abstract in zip(PMIDS, ABSTRACTS, strict=True):
            sheet = book.add_worksheet()
            sheet.write_row(2, 1, ["PMID", "Abstract"])
            sheet.write_row(3, 1, [int(pmid), abstract])
    found, report = read(tmp_path, stream.getvalue())
    assert [(d.id, d.text) for d in found] == list(zip(PMIDS, ABSTRACTS, strict=True))
    assert "the sheet About" in report.warnings[0]
