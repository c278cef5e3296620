import pytest
from PySide6.QtCore import Qt

from abbrev_core.project.ledger import misses
from abbrev_core.project.ledger.misses import Miss
from tests.teamwork import pair, span

MISSED = "Hormones\nIn 20 men (P < 0.05), the level of oestradiol (Q7) fell, and so did the BMI."


def test_b_visits_every_bracket_and_acronym_and_n_offers_readings(app):
    app.project(MISSED)
    visited = []
    for _ in range(3):
        app.press("B")
        visited.append(MISSED[slice(*app.state.span)])
    assert visited == ["(P < 0.05)", "(Q7)", "BMI"]
    app.press("Shift+B", "N")
    assert app.decisions() == []
    number = [reading.long_form for reading in app.state.readings].index("oestradiol") + 1
    app.press(str(number))
    assert app.decisions() == [("Q7", "oestradiol", "added")]
    assert app.stored()[0].pairs[0].alignment == ()
    app.press("Delete")
    assert app.stored()[0].pairs == ()


@pytest.mark.parametrize(
    "steps",
    [
        ("oestradiol (Q7)", "N"),
        ("oestradiol", "N", "A"),
        ("oestradiol", "N", "Q7", "N"),
        ("Q7", "N", "estradio", "N"),
        ("Q7", "N", "oestradiol", "A"),
        ("Q7", "N", "oestradiol (Q7)", "A"),
        ("B", "B", "oestradiol", "A"),
    ],
)
def test_a_pair_is_added_from_any_selection(app, steps):
    app.project(MISSED)
    for step in steps:
        app.press(step) if len(step) == 1 else app.select(step)
    assert app.decisions() == [("Q7", "oestradiol", "added")]


def test_shift_selects_to_the_character_and_escape_drops_a_new_pair(app):
    app.project(MISSED)
    start = MISSED.index("estradio")
    app.drag(start, start + 5, Qt.KeyboardModifier.ShiftModifier)
    assert app.state.selection == (start, start + 5)
    app.press("N", "Escape", "A")
    assert app.decisions() == []


@pytest.mark.parametrize("key", ["A", "N", "Return"])
def test_the_selection_is_saved_and_not_the_draft(app, key):
    app.project(MISSED)
    app.select("Q7")
    app.press("N")
    app.select("men")
    assert app.review.panel.text.marks.current.long_form == "men"
    app.press(key)
    assert app.decisions() == [("Q7", "men", "added")]


def test_no_long_form_on_offer_holds_its_short_form(app):
    app.project("Mice\nIn ATM-/- mouse thymocytes we saw that ATM was absent.")
    app.select("ATM was")
    app.drag(app.state.selection[0], app.state.selection[0] + 3)
    app.press("N")
    assert app.state.draft
    assert not [p.long_form for p in (app.state.pair, *app.state.readings) if "ATM" in p.long_form]


def test_a_new_reading_replaces_the_old_unless_it_is_a_second_on_purpose(app):
    app.project("Pressure\nThe mean arterial pressure (MAP) fell.")
    app.press("A")
    app.select("arterial pressure (MAP)")
    app.press("N")
    assert app.decisions() == [("MAP", "arterial pressure", "corrected")]
    app.select("mean arterial pressure")
    app.press("A")
    assert "Press L" in app.message
    app.press("Shift+N")
    assert [long for _, long, _ in app.decisions()] == [
        "mean arterial pressure",
        "arterial pressure",
    ]


BRACKETS = "Drugs\nIn 20 men (P < 0.05) [7], zinc (QZX) and iron (WVK) rose, as did lead (VKT)."


@pytest.fixture
def with_misses(app):
    """Probabilities that no model has a say in: plausible, likely, and too low to matter."""
    app.project("Nothing\nNo definition stands here.", BRACKETS)
    found = [
        Miss(
            span(f"({short})", BRACKETS), chance, (pair(short, long, BRACKETS, confidence=chance),)
        )
        for short, long, chance in (
            ("QZX", "zinc", 0.03),
            ("WVK", "iron", 0.9),
            ("VKT", "lead", 0.002),
        )
    ]
    store = app.session.store
    store.write("INSERT OR REPLACE INTO misses VALUES (2, ?)", misses.stored_value(found))
    store.write("UPDATE documents SET miss_score = 0.9 WHERE key = 2")
    return app


def test_tab_goes_only_to_plausible_misses_and_counts_them(with_misses):
    app = with_misses
    app.press("J")
    assert app.review.panel.misses.text() == "2 possible misses"
    assert [BRACKETS[slice(*s)] for s in app.review.panel.text.marks.misses] == ["(QZX)", "(WVK)"]
    titles = [(card.lines[0].text, card.lines[0].aside) for card in app.review.cards.cards]
    assert ("WVK", "missed? 90%") in titles
    app.state.find_acronyms()
    assert [acronym.text for acronym in app.state.undefined] == ["QZX", "VKT"]
    app.press("Tab", "X", "Tab")
    assert app.review.panel.misses.text() == "Possible miss 1 of 1"
    app.press("A", "Tab")
    assert app.decisions(1) == [("QZX", "zinc", "rejected"), ("WVK", "iron", "added")]
    assert "no possible miss" in app.message


def test_likely_misses_first_opens_on_the_miss(with_misses):
    with_misses.review.open_queue("misses")
    assert BRACKETS[slice(*with_misses.state.span)] == "(WVK)"
