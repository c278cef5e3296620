"""The same two papers as each database and reference manager exports them."""

import json

import pytest

from abbrev_core.errors import AbbrevError
from tests.formats import samples
from tests.formats.samples import ABSTRACTS, CITATIONS, PMIDS, TEXTS, TITLES, each, read

VARIETIES = {
    "EndNote, title first": each("%T {title}\n%0 Journal Article\n%X {abstract}\n%U x\n\n"),
    "EndNote, authors first": each("%A Doe, J.\n%X {abstract}\n%T {title}\n\n"),
    "EndNote, no empty lines": each("%0 Book\n%T {title}\n%X {abstract}\n"),
    "EndNote, an empty line in the abstract": each(
        "%0 Book\n%X {abstract}\n%T {title}\n\n"
    ).replace(" in most", "\n\nin most"),
    "Web of Science, no header": each("PT J\nTI {title}\nAB {abstract}\nER\n\n"),
    "Web of Science, two files joined": each(
        "FN Clarivate\nVR 1.0\nPT J\nTI {title}\nAB {abstract}\nER\n\nEF\n"
    ),
    "Ovid, with its search": "Database: Embase <1974 to 2024>\nSearch Strategy:\n1  heat (2)\n\n"
    + each("<7>\nUI - 1\nTI - {title}\nAB - {abstract}\nLink to the Ovid Full Text:\nhttp://x\n\n"),
    "Ovid's report, with its search": "Search Strategy:\n1  heat (2)\n\n" + CITATIONS["labelled"],
    "Scopus with no empty lines": CITATIONS["scopus"].replace("\n\n", "\n"),
    "Embase's text": each("RECORD 1\nTITLE\n  {title}\nABSTRACT\n  {abstract}\nDOI\n  x\n\n"),
    "Scopus until 2022": each(
        "Doe, J.\n{title}\n(2021) J Trials, 3 (1), . Cited 1 time.\nhttps://x\n\nDOI: x\n"
        "ABSTRACT: {abstract}\nREFERENCES: Roe, R.; \n(2012) A report, p. 1; \nSOURCE: Scopus\n\n"
    ),
    "BibTeX with no keys": each('@article{{\n title = "{title}",\n abstract = {{{abstract}}}}}\n'),
    "BibTeX, repeating keys and fields": each(
        "@ARTICLE{{Doe,\ntitle={{{{{title}}}}},\nnote={{a}},\nnote={{b}},\nAbstract={{{abstract}}},}}\n"
    )
    .replace("é", "{\\'e}")
    .replace("µg", "$\\mathrm{\\textmu}$g"),
    "BibTeX with comments and strings": '@string{j = "J"}\n'
    + each(
        "@book{{a,\n journal = j,\n title = {{{title}}},\n % new\n abstract = {{{abstract}}}}}\n"
    ),
    "RIS with one space": each("TY - JOUR\nTI - {title}\nAB - {abstract}\nER - \n"),
    "MEDLINE's other abstract": each(
        "PMID- {pmid}\nTI  - [Not Available].\nOAB - Rien.\nOABL- fre\nOAB - {abstract}\n"
        "OABL- eng\nTT  - {title}\n\n"
    ),
    "RefWorks' table": "Title Primary\tTitle Secondary\tAbstract\n"
    + each("{title}\tJ\t{abstract}\n"),
    "an unheard-of title": "Journal Title,Title (English),Abstract\n"
    + each('J,{title},"{abstract}"\n'),
    "ClinicalTrials.gov's CSV": "NCT Number,Study Title,Brief Summary,Conditions\n"
    + each(
        'NCT{pmid},{title},"{abstract}",Any of the many conditions that a cook may come to have\n'
    ),
    "ClinicalTrials.gov's JSON": json.dumps(
        {
            "studies": [
                {
                    "protocolSection": {
                        "identificationModule": {"briefTitle": title},
                        "descriptionModule": {"briefSummary": abstract},
                    }
                }
                for title, abstract in zip(TITLES, ABSTRACTS, strict=True)
            ]
        }
    ),
    "Crossref, a work a line": samples.lines(
        *(
            {
                "status": "ok",
                "message": {
                    "DOI": f"10.5555/{pmid}",
                    "title": [title],
                    "abstract": f"<jats:p>{abstract}</jats:p>",
                },
            }
            for pmid, title, abstract in samples.PAPERS
        )
    ),
    "OpenAlex as a table": samples.workbook(
        ("display_name", "abstract_inverted_index"),
        [(title, repr(samples.inverted(abstract))) for _, title, abstract in samples.PAPERS],
    ),
}


@pytest.mark.parametrize("name", VARIETIES)
def test_each_variety_gives_both_papers(tmp_path, name):
    found, report = read(tmp_path, VARIETIES[name])
    assert [document.text for document in found] == TEXTS
    assert report.problems == report.warnings == []


@pytest.mark.parametrize(
    "format", ["medline", "ris", "endnote", "cochrane", "ovid", "scopus", "web-of-science"]
)
def test_an_empty_line_after_every_line_changes_nothing(tmp_path, format):
    found, _ = read(tmp_path, CITATIONS[format].replace("\n", "\n\n"))
    assert [(d.id, d.text) for d in found] == list(zip(PMIDS, TEXTS, strict=True))


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("ris", "IL - 6 too"),
        ("refworks", "HF too"),
        ("scopus", "METHODS: too"),
        ("cochrane", "AIM: too"),
        ("labelled", "Results"),
    ],
)
def test_a_line_of_an_abstract_is_not_taken_for_a_field(tmp_path, format, line):
    found, _ = read(tmp_path, CITATIONS[format].replace("cooks.", f"cooks.\n{line}"))
    assert found[0].text == f"{TEXTS[0]} {line}"


def test_a_record_that_has_lost_its_pmid_does_not_join_its_neighbour(tmp_path):
    for lost, kept in PMIDS, PMIDS[::-1]:
        found, report = read(tmp_path, CITATIONS["medline"].replace(f"PMID- {lost}\n", ""))
        assert [(d.id, d.text) for d in found] == [(kept, TEXTS[PMIDS.index(kept)])]
        assert "has no valid PMID" in report.problems[0]


def test_a_title_of_scopus_may_look_like_a_field(tmp_path):
    content = each("AKI: {title}\n(2021) J Trials\n\nABSTRACT: {abstract}\nSOURCE: Scopus\n\n")
    assert [d.text for d in read(tmp_path, content)[0]] == [f"AKI: {text}" for text in TEXTS]


@pytest.mark.parametrize("format", ["ris", "bibtex", "web-of-science"])
def test_text_outside_the_records_is_not_dropped_in_silence(tmp_path, format):
    found, report = read(tmp_path, CITATIONS[format] + " ".join(ABSTRACTS * 2))
    assert [document.text for document in found] == TEXTS
    assert "outside the" in report.warnings[0]


def test_an_accession_number_is_a_pmid_only_in_pubmed(tmp_path):
    found, _ = read(tmp_path, CITATIONS["ovid"].replace("Ovid MEDLINE(R)", "Embase"))
    assert not any("pmid" in document.meta for document in found)


def test_a_broken_entry_of_bibtex_is_named(tmp_path):
    found, report = read(tmp_path, CITATIONS["bibtex"].replace("twelve", "{twelve"))
    assert [document.text for document in found] == TEXTS[1:]
    assert "line 1: has a brace" in report.problems[0]


def test_pubmed_prefers_its_own_abstract_and_then_english(tmp_path):
    others = "".join(
        f'<OtherAbstract Language="{language}"><AbstractText>{text}</AbstractText></OtherAbstract>'
        for language, text in (("fre", "Rien."), ("eng", "Nothing."))
    )
    content = CITATIONS["pubmed-xml"].replace("</Article>", f"</Article>{others}")
    found, _ = read(tmp_path, content.replace(ABSTRACTS[1], ""))
    assert [document.text for document in found] == [TEXTS[0], f"{TITLES[1]}\nNothing."]


def test_a_bad_byte_in_xml_is_named_and_garbles_nothing(tmp_path):
    content = samples.pubmed_xml(samples.PAPERS[:1] * 500 + samples.PAPERS[1:]).encode()
    content = content.replace(b"mild", b"mi\xe9ld")
    with pytest.raises(AbbrevError, match=r"file: line 3006, column \d+: has a byte that is not"):
        read(tmp_path, content)


def test_a_bad_byte_in_a_text_file_is_not_passed_in_silence(tmp_path):
    found, report = read(tmp_path, CITATIONS["ris"].encode().replace(b"twelve", b"tw\xe9lve"))
    assert found[1].text == TEXTS[1]
    assert "is not Unicode" in report.warnings[0]


@pytest.mark.parametrize(
    "layout",
    [
        "Title: {title}\nAuthors: Doe J\nAbstract: {abstract}\n\n",
        "#1 {pmid}\n#T {title}\n#X {abstract}\n",
        "TIT = {title}\nABS = {abstract}\n",
        "[Title] {title}\n[Abstract] {abstract}\n",
        "Title\n  {title}\nAbstract\n  {abstract}\n\n",
        "TI- {title}\nAU- Doe J\nAB- {abstract}\n\n",
    ],
)
def test_records_in_an_unknown_layout_are_refused(tmp_path, layout):
    with pytest.raises(AbbrevError, match=r"looks like tagged records .* --format text"):
        read(tmp_path, each(layout))
    assert len(read(tmp_path, each(layout), format="text")[0]) == 1


def test_what_may_be_records_or_prose_is_read_with_a_warning(tmp_path):
    found, report = read(tmp_path, each("Background: {title}\nResults: {abstract}\n\n"))
    assert len(found) == 1
    assert "looks like tagged records (Background, Results)" in report.warnings[0]


def test_openalex_with_a_column_for_each_word(tmp_path):
    words = "abstract_inverted_index.cat,abstract_inverted_index.a,abstract_inverted_index.saw"
    found, _ = read(tmp_path, f'title,{words}\nOne,1|4,"[0, 3]",2.0\nTwo,,,\n', "a.csv")
    assert [document.text for document in found] == ["One\na cat saw a cat", "Two"]


def test_json_whose_abstract_has_an_unknown_name_says_so(tmp_path):
    content = samples.lines({"title": TITLES[0], "summary": " ".join(ABSTRACTS)})
    assert "'summary' may be one (--text-column)" in read(tmp_path, content)[1].warnings[0]


@pytest.mark.parametrize("note", [{"note": "Publisher: A\nPMID: 90000001"}, {"PMID": 90000001}, {}])
def test_csl_json_of_zotero(tmp_path, note):
    record = {
        "id": "http://zotero.org/users/1/items/AB12CD34",
        "type": "article-journal",
        "title": "Hearts",
        "abstract": "Heart rate (HR) rose.",
        "container-title": "J Trials",
        "source": "PubMed",
        "DOI": "10.5555/x",
        "issued": {"date-parts": [["2021", 3, 4]]},
    }
    [document], _ = read(tmp_path, json.dumps([record | note], indent=1))
    assert document.id == ("90000001" if note else "10.5555/x")
    assert (document.meta["year"], document.meta["journal"]) == (2021, "J Trials")
    assert document.text == "Hearts\nHeart rate (HR) rose."


@pytest.mark.parametrize(("kind", "pmid"), [("pmid", "123"), ("pubmed", "123"), ("pmcid", None)])
def test_the_eprint_of_biblatex(tmp_path, kind, pmid):
    entry = f"@article{{a,\n title = {{Hearts}},\n eprint = {{123}},\n eprinttype = {{{kind}}}\n}}"
    assert read(tmp_path, entry)[0][0].meta.get("pmid") == pmid
