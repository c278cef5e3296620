"""What holds for every reader: recognition, encodings, ids, bad records and truncation."""

import gzip
import io
import re
import sys

import pytest
from xopen import xopen

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.read import read_text
from abbrev_core.formats.streams import limits
from tests.formats import samples
from tests.formats.samples import CITATIONS, META, PMIDS, TEXTS, lines, read, saved

SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: f"\n\n{text}\n\n".encode(),
    "no-last-line-end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("packing", ["gz", "bz2", "xz", "zst"])
def test_a_packed_file_is_known_by_its_content_and_refused_if_hurt(tmp_path, packing):
    with xopen(tmp_path / "packed", "wb", format=packing, threads=0) as stream:
        stream.write(CITATIONS["ris"].encode())
    data = (tmp_path / "packed").read_bytes()
    assert [document.text for document in read(tmp_path, data, "misnamed.gz")[0]] == TEXTS
    for hurt in (data[:-9], data[:12] + bytes(20) + data[32:]):
        with pytest.raises(AbbrevError, match=r"truncated|damaged"):
            read(tmp_path, hurt)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("format", CITATIONS)
def test_every_format_gives_the_same_documents_however_it_is_saved(tmp_path, format, saved_as):
    content = CITATIONS[format]
    if saved_as == "windows" and re.match("<[A-Za-z]", content):
        content = f'<?xml version="1.0" encoding="windows-1252"?>{content}'
    found, report = read(tmp_path, SAVED_AS[saved_as](content), "misnamed.dat")
    assert [(d.id, d.text) for d in found] == list(zip(PMIDS, TEXTS, strict=True))
    assert META.items() <= found[0].meta.items()
    if saved_as == "windows" and not content.startswith("<?xml") and not content.isascii():
        assert "is read as Western European (Windows-1252)" in report.warnings.pop()
    assert report == ReadReport()


@pytest.mark.parametrize("format", CITATIONS)
def test_a_format_can_be_named_or_pasted(tmp_path, format):
    assert [d.text for d in read(tmp_path, CITATIONS[format], format=format)[0]] == TEXTS
    pasted = read_text(CITATIONS[format].strip(), "Pasted text", ReadReport(), paragraphs=True)
    assert [d.text for d in pasted] == TEXTS


def test_the_named_format_overrides_the_content(tmp_path):
    [document], _ = read(tmp_path, CITATIONS["ris"], format="text")
    assert document.text == CITATIONS["ris"].strip()
    with pytest.raises(AbbrevError, match="holds no records when read as MEDLINE"):
        read(tmp_path, "Only words.\n", format="medline")


def test_plain_text_is_one_document_or_one_a_paragraph(tmp_path):
    text = "\r\n\r\n".join(TEXTS)
    assert [d.text for d in read(tmp_path, text)[0]] == ["\n\n".join(TEXTS)]
    assert [d.text for d in read(tmp_path, text, format="paragraphs")[0]] == TEXTS


@pytest.mark.parametrize(
    "text",
    [
        "<i>Listeria</i> grows in the cold.",
        "[Kidney injury in children].\nIt is rare.",
        "Background, aims\nWe looked, and found nothing.\nIt was cold, and we left.",
        "Levels rose.\nHR\t1\t2\nCI\t3\t4\nHR\t5\t6\nCI\t7\t8\nThey fell again, as we had feared.",
        "IL-2: a cytokine\nIL-6: another\nTNF-α: a third\nTNF-β: the last",
        "1. Introduction\n\nNothing happened in 2020.",
        "Abstract\nHeat shock protein (HSP) rose, fell, and rose.",
    ],
)
def test_prose_is_not_taken_for_a_format(tmp_path, text):
    assert [d.text for d in read(tmp_path, text, "notes.txt")[0]] == [text]


def test_standard_input(monkeypatch):
    packed = io.BytesIO(gzip.compress(CITATIONS["medline"].encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(packed))
    assert [d.text for d in read_documents("-")] == TEXTS


def test_a_folder_gives_its_good_files_and_names_the_rest(tmp_path):
    (tmp_path / "inner").mkdir()
    saved(tmp_path, CITATIONS["ris"], "a.ris")
    saved(tmp_path, CITATIONS["pubmed-xml"][:-40], "b.xml")
    saved(tmp_path, "Some words.", "inner/c.txt")
    saved(tmp_path, b"\0\1\2", ".DS_Store")
    report = ReadReport()
    assert [d.text for d in read_documents(tmp_path, report)] == [*TEXTS, "Some words."]
    [problem] = report.problems
    assert "b.xml: is truncated" in problem


def test_the_id_is_the_first_of_own_id_pmid_doi_key_and_hash(tmp_path):
    record = {"id": "own", "pmid": "PMID: 123", "doi": "https://doi.org/10.5555/a", "key": "k"}
    records = [dict(list(record.items())[at:], text="Words.") for at in range(5)]
    found, _ = read(tmp_path, lines(*records))
    assert [d.id for d in found[:4]] == ["own", "123", "10.5555/a", "k"]
    assert re.fullmatch("[0-9a-f]{16}", found[4].id)
    assert [d.local_id for d in found] == [False, False, False, True, False]


@pytest.mark.parametrize("format", CITATIONS)
def test_a_record_without_an_abstract_has_its_title(tmp_path, format):
    found, report = read(tmp_path, CITATIONS[format].replace(samples.ABSTRACTS[1], ""))
    assert [d.text for d in found] == [TEXTS[0], samples.TITLES[1]]
    assert (report.without_abstract, report.pmids_without_abstract) == (1, [PMIDS[1]])


@pytest.mark.parametrize("format", CITATIONS)
def test_a_bad_record_is_named_and_the_rest_come_in(tmp_path, format):
    content = re.sub(r"Heat shock[^.]*\.|Author A\(1\)\.", "", CITATIONS[format], count=3)
    found, report = read(tmp_path, content)
    assert [d.text for d in found] == TEXTS[1:]
    [problem] = report.problems
    assert re.search(r"file: (line|record) \d+: ", problem)


def test_without_a_report_a_bad_record_raises(tmp_path):
    with pytest.raises(AbbrevError, match="line 2: malformed JSON"):
        list(read_documents(saved(tmp_path, '{"text": "One."}\n{"text": oops}\n')))


@pytest.mark.parametrize("format", [*CITATIONS, "pubtator"])
def test_a_file_cut_within_an_abstract_is_refused(tmp_path, format):
    content = CITATIONS.get(format, samples.PUBTATOR)
    start = content.index(samples.ABSTRACTS[1])
    for end in range(start + 1, start + len(samples.ABSTRACTS[1]), 7):
        with pytest.raises(AbbrevError, match="file: is truncated"):
            read(tmp_path, content[:end])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "is empty"),
        ("a.txt", bytes(range(256)) * 9, "is a binary file"),
        ("a.txt", b"123\n456\n", "lists PMIDs but no text"),
        ("a.txt", b"<notes><note>Sign in</note></notes>", "is XML of a kind that is not read"),
        ("a.jsonl", b"not json\n", "line 1: is not JSON"),
        ("a.json", b'[\n{"text": "a"},\n{"text" "b"}]', "line 3: malformed JSON"),
        ("a.json", b"[]", "holds no records"),
        ("a.jsonl", b'{"format": 2, "text": "a"}\n', "is in format 2 of a newer"),
        ("a.xml", b"<PubmedArticleSet>\n<PubmedArticle></Oops>", "line 2: malformed XML"),
        ("a.gz", gzip.compress(CITATIONS["ris"].encode())[:-9], "is truncated"),
        ("a.xlsx", samples.workbook()[:-99], "is damaged, truncated"),
        ("a.ann", b"T1\tSF 0 1\ta\n", "brat needs a .txt and an .ann"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(AbbrevError, match=re.escape(f"{name}: {cause}")):
        read(tmp_path, content, name)


@pytest.mark.parametrize("format", ["pubmed-xml", "jsonl"])
def test_a_big_file_streams(monkeypatch, format):
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", 1000)
    content = CITATIONS[format] * 3000
    if format == "pubmed-xml":
        content = samples.pubmed_xml(samples.PAPERS * 3000)
    stream = io.BytesIO(content.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert next(read_documents("-")).text == TEXTS[0]
    assert stream.tell() < len(content) / 4


@pytest.mark.parametrize("format", ["medline", "ris"])
@pytest.mark.parametrize("retyped", ["AB  – ", "AB\u00a0\u00a0-\u00a0"])
def test_a_tag_that_a_word_processor_has_retyped(tmp_path, format, retyped):
    found, _ = read(tmp_path, CITATIONS[format].replace("AB  - ", retyped))
    assert [document.text for document in found] == TEXTS
