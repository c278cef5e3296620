"""Links, offers and search."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrev_core.paths import resource_path
from abbrev_core.vocabularies import BUILT_IN, Linker, Term, Vocabulary, built_in

NAMES = [
    "Anemia, Hemolytic|Hemolytic Disorder",
    "Kidney Neoplasms",
    "Valproic Acid",
    "Interferon-gamma",
    "Blood Donors",
    "catalase|CAT",
    "Quiet Zone|Calm Area",
    "Still Zone|Calm Area|CA",
    "2-methyl-3-ethyl-kitane",
    "Quill-Zorn Disease",
    "Diabetes, Type II",
    "Magnetic Resonance Imaging|MRI",
    "Гепатит",
    "Kidney Diseases",
    "Membranes",
    "+",
]
TERMS = [
    Term(f"X:{number}", names.split("|")[0], tuple(names.split("|")[1:]))
    for number, names in enumerate(NAMES)
]
LINKER = Linker([Vocabulary.of("own", TERMS)])


def names(terms):
    return [term.name for term in terms]


@pytest.mark.parametrize(
    ("long_form", "short_form", "name"),
    [
        ("haemolytic anaemias", "HA", "Anemia, Hemolytic"),
        ("metastatic renal cancer", "mRC", "Kidney Neoplasms"),
        ("sodium valproate", "VPA", "Valproic Acid"),
        ("γ‐interferon", "IFN", "Interferon-gamma"),
        ("type 2 diabetes", "T2D", "Diabetes, Type II"),
        ("Quill-Zorn", "QZ", "Quill-Zorn Disease"),
        ("calm area", "CA", "Still Zone"),
        ("magnetic resonance imagining", "MRI", "Magnetic Resonance Imaging"),
        ("ГЕПАТИТ", "", "Гепатит"),
        ("calm area", "CAR", None),
        ("type 1 diabetes", "T1D", None),
        ("donor blood", "DB", None),
        ("chronic kidney disease", "CKD", None),
        ("plasma membrane", "PM", None),
        ("magnetic resonance imaging tool", "MRI", None),
        ("cat", "", None),
        ("3-methyl-2-ethyl-kitane", "MEK", None),
        ("moderate renal impairment", "MRI", None),
        ("-", "MRI", None),
    ],
)
def test_a_link_is_made_only_where_it_is_sure(long_form, short_form, name):
    term = LINKER.link(long_form, short_form)
    assert (term and term.name) == name


def test_what_is_in_doubt_is_offered():
    assert names(LINKER.offers("calm area"))[:2] == ["Quiet Zone", "Still Zone"]
    assert LINKER.offers("drug-induced hemolytic anemia")[0].synonyms == ("Hemolytic Disorder",)
    assert LINKER.offers("wholly unrelated") == []


def test_the_earlier_vocabulary_wins():
    other = Vocabulary.of("other", [Term("Y:1", "Catalase")])
    assert Linker([other, *LINKER.vocabularies]).link("catalase").id == "Y:1"
    assert [t.id for t in Linker([*LINKER.vocabularies, other]).offers("catalase")] == [
        "X:5",
        "Y:1",
    ]


@pytest.mark.parametrize(
    "typed", ["magn", "res mag", "Magnetic Resonance I", "mri", "x:11", "11", "magentic resonance"]
)
def test_search(typed):
    assert LINKER.search(typed)[0].name == "Magnetic Resonance Imaging"


def test_search_finds_a_name_at_every_keystroke():
    for name in (name for term in TERMS[:-1] for name in term.names):
        for end in range(1, len(name) + 1):
            assert any(name in term.names for term in LINKER.search(name[:end])), name[:end]


@given(st.text(), st.text(max_size=5))
def test_any_text_can_be_asked(text, short_form):
    offers, link = LINKER.offers(text, short_form), LINKER.link(text, short_form)
    assert len(offers) <= 5 and (link is None or link == offers[0])
    assert set(LINKER.search(text)) <= set(TERMS)


def test_the_built_in_vocabularies_are_small_and_credited():
    assert sum(file.stat().st_size for file in resource_path("vocabularies").iterdir()) < 15e6
    assert all("not the current release" in built_in(name).about for name in BUILT_IN)
    assert built_in("hgnc").lookup("HGNC:11998").synonyms[0] == "TP53"
