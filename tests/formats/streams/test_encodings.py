"""A text file is read in one encoding, and one that is only assumed is named."""

import zipfile

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.streams import limits
from tests.formats.samples import read, saved

TEXT = "Tumour necrosis factor α (TNF-α) rose by 5 ± 2 at 37°."
TABLE = f"id,text\n1,{TEXT}\n"


@pytest.mark.parametrize("encoding", ["gbk", "shift-jis", "mac-greek", "utf-16-le"])
def test_a_chosen_encoding_is_used_without_remark(tmp_path, encoding):
    [document], report = read(tmp_path, TABLE.encode(encoding), "a.csv", encoding=encoding)
    assert (document.text, report.warnings) == (TEXT, [])


def test_what_was_assumed_is_said_once(tmp_path):
    _, report = read(tmp_path, (TABLE + TABLE[8:]).encode("gbk"), "a.csv")
    assert sum("Windows-1252" in w and "--encoding" in w for w in report.warnings) == 1


def test_a_line_that_could_be_utf_8_is_read_like_the_rest_of_its_file(tmp_path):
    texts = ["A sign read CAFÉ™ there.", "The café was shut."]
    found, _ = read(tmp_path, "\n".join(["text", *texts]).encode("cp1252"), "a.csv")
    assert [document.text for document in found] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_large_file_whose_first_odd_letter_comes_late(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", 1000)
    texts = ["Plain words. " * 900 + "Done."] * 30 + ["é€ " * 30_000 + "End."] * 3
    found, _ = read(tmp_path, "\n".join(["text", *texts]).encode(encoding), "a.csv")
    assert [document.text for document in found] == texts


def test_the_choice_reaches_into_archives_and_yields_to_a_byte_order_mark(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", TABLE.encode("gbk"))
        archive.writestr("b.csv", TABLE.encode("utf-8-sig"))
    assert [d.text for d in read_documents(tmp_path, ReadReport(), encoding="gbk")] == [TEXT] * 2


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(AbbrevError, match="is not an encoding"):
        list(read_documents(saved(tmp_path, TABLE), encoding=name))
