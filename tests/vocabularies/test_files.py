"""Users' own vocabularies, and the bytes that a project keeps of them."""

import gzip
import pickle

import pytest

from abbrev_core import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.formats.tables.spreadsheets import write_xlsx
from abbrev_core.vocabularies import Term, Vocabulary, read_vocabulary

ZONE = Term("MESH:D900001", "quiet zone", ("calm area", "zone, quiet"))
KIT = Term("MESH:D900002", "vine kit")
OBO = """format-version: 1.2
date: not as the standard has it

[Term]
id: MESH:D900001
name: quiet zone ! a comment
xref: no such (thing
synonym: "calm area" EXACT []
synonym: "zone, quiet" []
synonym: "area" BROAD []

[Term]
id: MESH:D900003
name: old zone
is_obsolete: true

[Term]
id: MESH:D900002
name: vine kit

[Typedef]
id: part_of
name: part of
"""
XML = """<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "descriptors.dtd">
<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D900001</DescriptorUI>
<DescriptorName><String>quiet zone</String></DescriptorName>
<SeeRelatedList><DescriptorReferredTo><DescriptorUI>D1</DescriptorUI></DescriptorReferredTo>
</SeeRelatedList><ConceptList><Concept><TermList><Term><String>quiet zone</String></Term>
<Term><String>calm area</String></Term><Term><String>zone, quiet</String></Term></TermList>
</Concept></ConceptList></DescriptorRecord>
<SupplementalRecord><SupplementalRecordUI>D900002</SupplementalRecordUI>
<SupplementalRecordName><String>vine kit</String></SupplementalRecordName></SupplementalRecord>
</DescriptorRecordSet>"""
FILES = {
    "obo": OBO,
    "xml": XML,
    "headed": 'id,name,synonyms\nmesh:D900001,quiet zone,"calm area|zone, quiet"\n'
    "MeSH:D900002,vine kit,\n",
    "bare": "MESH:D900001\tquiet zone|calm area|zone, quiet\nMESH:D900002\tvine kit\n",
    "titled": "\ufeffList;;;\r\n\r\nID;Synonym;Term;MeSH ID\r\n1;calm area;quiet zone;D900001\r\n"
    "2;zone, quiet;quiet zone;D900001\r\n3;;vine kit;d900002\r\n",
    "addresses": "Class ID\tPreferred Label\tSynonyms\tObsolete\n"
    "http://id.example.org/mesh/D900001\tquiet zone\tcalm area; zone, quiet\tfalse\n"
    "http://id.example.org/mesh/D900003\told zone\t\ttrue\n"
    "http://example.org/obo/MESH_D900002\tvine kit\t\tfalse\n",
}


def read(tmp_path, content, name="terms", report=None):
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_vocabulary(path, report)


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file_gives_the_same_terms(tmp_path, kind):
    assert list(read(tmp_path, FILES[kind])) == [ZONE, KIT]
    assert list(read(tmp_path, gzip.compress(FILES[kind].encode()))) == [ZONE, KIT]


def test_a_workbook_whose_ids_became_numbers(tmp_path):
    with (path := tmp_path / "terms.xlsx").open("wb") as stream:
        write_xlsx(["GO id", "Label"], [[5783, "a part"]], stream)
    assert list(read_vocabulary(path)) == [Term("GO:0005783", "a part")]


def test_ids_without_a_prefix_take_the_files_name(tmp_path):
    assert list(read(tmp_path, "code,name\n17,a kit\n", "our lab.csv")) == [
        Term("our_lab:17", "a kit")
    ]


def test_braces_in_a_chemical_name(tmp_path):
    [term] = read(tmp_path, '[Term]\nid: X:1\nname: 2-{[a]b}ol {source="x"}\n')
    assert term.name == "2-{[a]b}ol"


def test_real_files(shared):
    genes = read_vocabulary(shared / "data/vocabularies/hgnc_first_400_lines.tsv")
    gene = genes.lookup("hgnc:37133")
    assert gene.name == "A1BG antisense RNA 1"
    assert gene.synonyms[:4] == ("A1BG-AS1", "FLJ23569", "NCRNA00181", "A1BGAS")
    assert not [term for term in genes if "withdrawn" in term.name]
    cells = read_vocabulary(shared / "data/vocabularies/cell-ontology.obo.gz")
    assert (cells.lookup("CL:0000000").name, cells.lookup("CL:0000002")) == ("cell", None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no concepts"),
        ("id,name\n", "holds no concepts"),
        ("Some prose, and no more.\nAnd a second line.\n", "has no columns headed"),
        ("id,name\nX:1,\n", "line 2: has no name"),
        ("id,name\nX:1,a zone, quiet\n", "line 2: has 3 cells"),
        (OBO + '\n[Term]\nid: X:1\nsynonym: "open\n', "line 27: malformed OBO"),
        (XML[:-60], "is truncated"),
        ('<?xml version="1.0"?><rdf:RDF/>', "is OWL"),
        (bytes(range(256)) * 9, "binary"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(AbbrevError, match=f"terms: .*{cause}"):
        read(tmp_path, content)


def test_a_bad_row_is_reported(tmp_path):
    report = ReadReport()
    assert len(read(tmp_path, "id,name\n,a zone\nX:2,a kit\n", report=report)) == 1
    assert report.problems[0].endswith("line 2: has no id")


def test_to_bytes_and_back():
    odd = Term("X:1", "β\tcell\n細胞", ("", "a|b"))
    first = Vocabulary.of("own.csv", [ZONE, odd], "Ours.")
    for again in (Vocabulary.from_bytes(first.to_bytes()), pickle.loads(pickle.dumps(first))):
        assert (again.name, again.about, len(again)) == ("own.csv", "Ours.", 2)
        assert list(again) == [ZONE, Term("X:1", "β cell 細胞", ("a|b",))]


@pytest.mark.parametrize("end", [0, 20, -20])
def test_damaged_bytes(end):
    with pytest.raises(AbbrevError, match="damaged"):
        Vocabulary.from_bytes(Vocabulary.of("own", [ZONE]).to_bytes()[:end]).prepare()
