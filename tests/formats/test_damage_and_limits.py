"""Whatever a file holds, it gives valid documents or a clear error."""

import gzip
import io
import random
import re
import subprocess
import sys
import zipfile

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import write_documents
from abbrev_core.records import Pair
from tests.formats import samples
from tests.formats.samples import CITATIONS, HARD, PUBTATOR, lines, read, saved, workbook

ROUNDS = 60
ANNOTATED_FORMATS = ("jsonl", "bioc-xml", "bioc-json", "doccano", "prodigy")
JUNK = [*(bytes([b]) for b in b'\0\xff\n\t"<>&[]{},:-9'), b"null", b"-1", b"1e999", b"\\ud800"]


def whole(kind, folder):
    if kind.startswith("annotated"):
        write_documents([HARD], folder / "whole", kind.split()[1])
        return (folder / "whole").read_bytes()
    if kind == "gzip":
        return gzip.compress(CITATIONS["pubmed-xml"].encode(), mtime=0)
    return workbook() if kind == "xlsx" else CITATIONS.get(kind, PUBTATOR).encode()


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 4, 30, len(data)])
        data = data[:start] + chance.choice([b"", data[start:end] * 2, *JUNK]) + data[end:]
    return data


def assert_sound(documents):
    for document in documents:
        assert document.id and document.text.encode()
        for pair in document.pairs:
            assert all(0 <= start < end <= len(document.text) for start, end in pair.spans)
            assert pair.forms == Pair.at(document.text, pair.short_span, pair.long_spans).forms


@pytest.mark.parametrize(
    "kind",
    [*CITATIONS, "pubtator", "xlsx", "gzip", *(f"annotated {name}" for name in ANNOTATED_FORMATS)],
)
def test_random_damage(tmp_path, kind):
    data, chance = whole(kind, tmp_path), random.Random(kind)
    for _ in range(ROUNDS):
        try:
            assert_sound(read(tmp_path, damaged(data, chance), "hurt")[0])
        except AbbrevError as error:
            assert "hurt" in str(error)


def test_random_damage_to_brat(tmp_path):
    write_documents([HARD], tmp_path / "brat", "brat")
    [file] = tmp_path.glob("brat/*.ann")
    data, chance = file.read_bytes(), random.Random(0)
    for _ in range(ROUNDS):
        try:
            assert_sound(read(file.parent, damaged(data, chance), file.name)[0])
        except AbbrevError as error:
            assert file.stem in str(error)


def test_xml_loads_nothing_from_outside(tmp_path):
    secret = saved(tmp_path, "swordfish", "secret.txt")
    outside = saved(tmp_path, '<!ENTITY x "swordfish">', "outside.dtd")
    body = samples.pubmed_xml(samples.PAPERS).replace("twelve", "&x;")
    body = body[body.index("<PubmedArticleSet") :]
    for declared in (f'[<!ENTITY x SYSTEM "{secret.as_uri()}">]', f'SYSTEM "{outside.as_uri()}"'):
        try:
            outcome = read(tmp_path, f"<!DOCTYPE PubmedArticleSet {declared}>{body}")
        except AbbrevError as error:
            outcome = error
        assert "swordfish" not in repr(outcome)


def endless_gzip(start, filling):
    return gzip.compress(start.encode()) + gzip.compress(filling * 2**24) * 200


def endless_workbook():
    stream, sheet = io.BytesIO(), "xl/worksheets/sheet1.xml"
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as source,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name) + b" " * 40_000_000 * (name == sheet))
    return stream.getvalue()


def laughs():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE collection [<!ENTITY e0 "ha">{levels}]><collection>&e10;</collection>'


OVERSIZED = {
    "document": (lambda: lines({"text": "word " * 400_001}), "2,000,000"),
    "gzip of text": (lambda: endless_gzip("", b"a"), "over 8 MB"),
    "gzip of one line": (lambda: endless_gzip('{"text": "', b"a"), "unpack|expand|over"),
    "gzip of empty lines": (lambda: endless_gzip(lines({"text": "a"}), b" \n"), "unpack|expand"),
    "workbook": (endless_workbook, "unpack|expand"),
    "nested JSON": (lambda: '{"text": "a", "meta": ' + "[" * 99_999, "nest|deep"),
    "nested XML": (lambda: "<PubmedArticleSet>" + "<a>" * 99_999, "nest|deep|depth"),
    "entities": (laughs, "entit"),
}
CAPPED = """
import resource, sys
from abbrev_core import AbbrevError
from abbrev_core.formats import read_documents
resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
try:
    list(read_documents(sys.argv[1]))
except AbbrevError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("kind", OVERSIZED)
def test_what_is_beyond_the_limits_is_refused_under_a_cap_on_memory(tmp_path, kind):
    make, cause = OVERSIZED[kind]
    command = [sys.executable, "-c", CAPPED, saved(tmp_path, make(), "huge")]
    said = subprocess.check_output(command, text=True, timeout=120)
    assert re.search(f"huge: .*({cause})", said, re.IGNORECASE)
