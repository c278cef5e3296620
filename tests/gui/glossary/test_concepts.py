import pytest

from abbrev_core.project.concepts import vocabularies
from abbrev_core.project.review.curation import Curation
from abbrev_core.records import NO_CONCEPT, Concept
from tests.gui.driver import hit
from tests.linking import exported, link

TEXTS = (
    "Ward\nThe quiet zone (QZ) was new.",
    "Night\nTwo quiet zones (QZs) were new.",
    "Day\nOur quiet zone (QZ) was old.",
    "Rock\nA quartz zeolite (QZ) was old.",
    "Talk\nThe night shift (NS) was long.",
)
TERMS = (
    "id,name,synonyms\nLAB:1,<b>Hush</b> area,quiet zone\nLAB:2,Quiet room,\nLAB:3,Night shift,\n"
)
HUSH, ROOM = Concept("LAB:1", "<b>Hush</b> area", True), Concept("LAB:2", "Quiet room", True)


def load(app, name, content):
    (path := app.folder / name).write_text(content)
    app.press("L")
    app.give_path(path)


def settled(app):
    for _ in range(3):
        app.settle()
    return app.workspace.page.concepts


@pytest.fixture
def view(app):
    """The table of senses, with one small vocabulary in place of the built-in ones."""
    app.project(*TEXTS).press("Ctrl+3", "V")
    app.settle()
    app.press("Space", "Down", "Space")
    load(app, "lab.csv", TERMS)
    app.settle()
    assert vocabularies.in_use(app.session.store) == ["lab.csv"]
    app.press("C")
    return settled(app)


def rows(view):
    return [(mark, sense, concept) for mark, _, sense, _, concept in view.senses.table.rows]


def concepts(app, short_form="QZ"):
    return exported(app.session.store, short_form, "all")


def test_keys_in_quick_succession_reach_their_rows_and_are_undone(app, view):
    assert rows(view) == [
        ("", "quiet zone", "<b>Hush</b> area?"),
        ("", "night shift", "Night shift?"),
        ("", "quartz zeolite", ""),
    ]
    assert view.offers.shown[0].synonyms == ("quiet zone",)
    assert concepts(app) == [None] * 3
    hit("2", "A", "X")
    app.settle()
    assert [mark for mark, _, _ in rows(view)] == ["✓", "✓", "✕"]
    assert "3 senses: 2 linked, 1 with no concept" in app.words()
    assert concepts(app) + concepts(app, "QZs") == [ROOM, ROOM, NO_CONCEPT, ROOM]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert settled(app).senses.sense.name == "night shift"
    app.press("Up", "Delete")
    assert concepts(app) + concepts(app, "NS") == [None] * 4


def test_a_screen_is_accepted_only_where_it_shows_a_suggestion(app, view):
    app.press("Down", "Shift+A")
    assert [mark for mark, _, _ in rows(view)] == ["", "✓", ""]
    assert view.senses.sense.name == "quartz zeolite"


def test_a_search_finds_a_concept_and_twins_are_offered_for_merging(app, view):
    app.press("A", "X", "F")
    app.type("area hus")
    app.press("Return")
    assert "“quartz zeolite” has the same concept as “quiet zone”" in app.words()
    app.press("M")
    assert settled(app).senses.table.rows[0][1:4] == ("QZ", "quiet zone", 4)
    assert concepts(app) == [HUSH] * 3
    assert "same concept" not in app.words()


def test_one_place_gets_a_concept_of_its_own(app, view):
    app.press("A", "Up")
    app.settle()
    app.press("Tab", "Down", "Down", "F")
    app.type("room")
    app.press("Return", "Tab")
    assert concepts(app) == [HUSH, ROOM, None]
    assert rows(view)[0][2] == "(1 place differs) <b>Hush</b> area"


def test_a_dispute_is_shown_and_ruled_on(app, view):
    link(Curation(app.session.store, "Bob"), ROOM, "quiet zone")
    app.session.reload()
    settled(app)
    app.press("2")
    assert (rows(view)[0], concepts(app)[0]) == (("!", "quiet zone", "In dispute"), None)
    assert [offer.reason for offer in view.offers.shown] == ["chosen by first", "chosen by Bob"]
    app.press("Q", "Q", "Q")
    assert len(view.senses.listed) == 1
    app.press("2")
    assert concepts(app)[0] == ROOM
    app.press("Delete")
    assert concepts(app)[0] is None


def test_an_unreadable_vocabulary_is_refused_and_links_outlast_a_removed_one(app, view):
    app.press("A")
    load(app, "lab.csv", "<?xml version='1.0'?><rdf:RDF/>")
    assert "lab.csv: is OWL" in app.words(app.dialog())
    app.press("Return", "C")
    assert rows(settled(app))[1][2] == "Night shift?"
    app.press("V")
    app.settle()
    app.press("Ctrl+End", "Delete")
    app.dialog()
    app.press("Return", "C")
    assert [concept for _, _, concept in rows(settled(app))] == [HUSH.name, "", ""]
    assert "No vocabulary is in use" in app.words()


def test_merging_senses_with_two_concepts_says_so(app, view):
    app.press("A", "X", "X", "S", "Ctrl+F")
    app.type("QZ")
    settled(app)
    app.press("Return", "M")
    app.dialog()
    app.press("Return")
    assert "choose one under Concepts" in app.message
    app.press("C")
    assert rows(settled(app))[0][2] == "In dispute"


def test_a_run_of_keys_passes_over_a_dispute(app, view):
    for name, concept in (("Bob", ROOM), ("Cy", HUSH)):
        link(Curation(app.session.store, name), concept, "night shift")
    app.session.reload()
    settled(app)
    app.press("A", "X")
    assert [mark for mark, _, _ in rows(view)] == ["✓", "!", "✕"]
