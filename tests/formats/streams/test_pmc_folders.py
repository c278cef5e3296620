"""An article of PubMed Central is read once, however it comes."""

import pytest

from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.streams import limits
from tests.formats.samples import saved
from tests.formats.streams.test_archives import packed


def article(name, *formats):
    jats = f"<article><front><article-meta/></front><body><p>{name} in XML.</p></body></article>"
    contents = {"json": '{"title": "A title"}', "pdf": "%PDF-1.4", "txt": f"{name} as text."}
    files = {f"{name}/{name}.{f}": contents.get(f, jats) for f in ("json", *formats)}
    return {f"{name}/mmc1.csv": "text\nA supplement.\n", **files, f"{name}/s2.xml": jats}


FILES = {
    **article("PMC1.1", "pdf", "txt", "xml"),
    **article("PMC2.9", "xml"),
    **article("PMC2.10", "txt", "xml"),
    **article("PMC3.1", "pdf", "txt"),
}


def texts(path):
    report = ReadReport()
    found = sorted(document.text.strip() for document in read_documents(path, report))
    assert report.problems == []
    return found


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        saved(folder, content, name)
    return folder


@pytest.mark.parametrize("kind", ["folder", "zip", "tar:gz"])
def test_the_best_format_of_the_latest_version(tmp_path, kind):
    path = unpacked(tmp_path, FILES) if kind == "folder" else saved(tmp_path, packed(kind, FILES))
    assert texts(path) == ["PMC1.1 in XML.", "PMC2.10 in XML.", "PMC3.1 as text."]


def test_the_folder_of_one_article(tmp_path):
    assert texts(unpacked(tmp_path, FILES) / "PMC1.1") == ["PMC1.1 in XML."]


def test_articles_in_one_folder_beside_other_texts(tmp_path):
    files = {name.partition("/")[2]: FILES[name] for name in FILES if "/PMC" in name}
    found = texts(unpacked(tmp_path, files | {"notes.txt": "Our notes."}))
    assert found[:2] == ["Our notes.", "PMC1.1 in XML."]


def test_a_large_tar_is_not_cut_within_an_article(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HELD_BACK", 2000)
    files = {n: c for k in range(9) for n, c in article(f"PMC{k}.1", "txt", "xml").items()}
    assert texts(saved(tmp_path, packed("tar", files))) == [f"PMC{k}.1 in XML." for k in range(9)]
