"""Zip and tar archives of whatever is read."""

import gzip
import io
import random
import sys
import tarfile
import zipfile

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents, write_documents
from abbrev_core.formats.streams import limits
from tests.formats import samples
from tests.formats.samples import CITATIONS, HARD, TEXTS, read

KINDS = ("zip", "tar", "tar:gz", "tar:bz2", "tar:xz")


def packed(kind, files):
    stream = io.BytesIO()
    files = {name: c if isinstance(c, bytes) else c.encode() for name, c in files.items()}
    if kind == "zip":
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        with tarfile.open(fileobj=stream, mode=kind.replace("tar", "w")) as archive:
            for name, content in files.items():
                header = tarfile.TarInfo(name)
                header.size = len(content)
                archive.addfile(header, io.BytesIO(content))
    return stream.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_good_members_come_in_and_the_rest_are_named(tmp_path, kind):
    files = {
        "./a.ris": CITATIONS["ris"],
        "cut.xml": CITATIONS["pubmed-xml"][:-40],
        "in/b.xml.gz": gzip.compress(CITATIONS["pubmed-xml"].encode()),
        "in/c.xlsx": samples.workbook(),
        "inner.zip": packed("zip", {"d.bib": CITATIONS["bibtex"]}),
        "figure.jpg": b"\xff\xd8\xff",
        "__MACOSX/._a.ris": b"\0\5",
    }
    found, report = read(tmp_path, packed(kind, files), "pack")
    assert [document.text for document in found] == TEXTS * 4
    [problem], [warning] = report.problems, report.warnings
    assert "pack/cut.xml: is truncated" in problem
    assert "1 file passed over" in warning and "figure.jpg" in warning
    assert [path.name for path in tmp_path.iterdir()] == ["pack"]


@pytest.mark.parametrize("kind", ["zip", "tar:gz"])
def test_brat_and_a_package_of_pubmed_central(tmp_path, kind):
    write_documents([HARD], tmp_path / "brat", "brat")
    files = {
        f"set/{file.name}": file.read_bytes() for file in sorted((tmp_path / "brat").iterdir())
    }
    files |= {"PMC1/a.pdf": b"%PDF-1.4", "PMC1/a.nxml": CITATIONS["jats"], "PMC1/s1.csv": "a,b"}
    found, report = read(tmp_path, packed(kind, files))
    assert sorted(len(document.pairs) for document in found) == [0, 0, 4]
    assert report.problems == []


@pytest.mark.parametrize("kind", KINDS)
def test_an_archive_that_is_cut_short_is_refused(tmp_path, kind):
    content = packed(kind, {"a.ris": CITATIONS["ris"], "b.xml": CITATIONS["pubmed-xml"]})
    # A tar is filled up with zeros.
    for end in (1024, 1100, 1600) if kind == "tar" else (len(content) // 2, len(content) - 3):
        with pytest.raises(AbbrevError, match="truncated"):
            read(tmp_path, content[:end])


@pytest.mark.parametrize("kind", ["zip", "tar", "tar:gz"])
def test_random_damage_gives_documents_or_a_clear_error(tmp_path, kind):
    content, chance = packed(kind, {"a.ris": CITATIONS["ris"], "b.txt": TEXTS[0]}), random.Random(0)
    for _ in range(150):
        hurt = bytearray(content)
        hurt[chance.randrange(min(len(hurt), 2048))] = chance.randrange(256)
        try:
            assert read(tmp_path, bytes(hurt), "hurt")[0]
        except AbbrevError as error:
            assert "hurt" in str(error)


def test_a_tar_streams(monkeypatch):
    content = packed("tar", {f"{number}.xml": CITATIONS["pubmed-xml"] for number in range(1000)})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream := io.BytesIO(content)))
    assert next(read_documents("-", ReadReport())).text == TEXTS[0]
    assert stream.tell() < len(content) / 4


def test_a_member_too_large_to_hold_back_says_that_it_was_read_in_part(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HELD_BACK", 10)
    found, report = read(tmp_path, packed("zip", {"a.ris": CITATIONS["ris"][:-20]}))
    assert [document.text for document in found] == TEXTS[:1]
    assert report.problems[0].endswith("the records before that were read")


def test_the_limits_hold_for_members_and_for_their_sum(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALWAYS_ALLOWED", 300_000)
    found, report = read(tmp_path, packed("zip", {"big.txt": "a" * 400_000, "a.txt": "Words."}))
    assert len(found) == 1
    assert "big.txt: cannot be read: it unpacks to over 200 times" in report.problems[0]
    layers = {f"{number}.gz": gzip.compress(b"a" * 250_000) for number in range(5)}
    with pytest.raises(AbbrevError, match="file: unpacks to over 200 times"):
        read(tmp_path, packed("zip", layers))
    content = TEXTS[0]
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        content = packed("zip", {"in.zip": content})
    with pytest.raises(AbbrevError, match="lies within 3 other archives"):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.parquet", b"PAR1\x15\x04", "Parquet file; save the table as CSV"),
        ("a.enl", b"SQLite format 3\0", "EndNote library; in EndNote, choose File > Export"),
        ("a", packed("zip", {"rdb/refs.MYD": "a"}), "EndNote library"),
        ("a.ods", packed("zip", {"META-INF/manifest.xml": "<a/>"}), "save it as .xlsx"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "7-Zip archive; unpack it first"),
        ("a.doc", b"{\\rtf1 Words}", "RTF; save it as plain text"),
        ("a.zip", packed("zip", {}), "holds no files to read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named_with_what_to_do(tmp_path, name, content, advice):
    with pytest.raises(AbbrevError, match=advice):
        read(tmp_path, content, name)
