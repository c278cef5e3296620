def test_an_undefined_acronym_takes_the_same_keys_and_holds_nothing_up(app):
    app.project("Weight\nThe BMI of obese adults rose. The QZX and the WVK fell, but BMIs varied.")
    app.press("Down")
    assert app.review.panel.text.explain(11).lower() == "bmi: body mass index"
    app.press("A", "X", "T")
    app.type("wet vine kernel")
    app.press("Return", "Return")
    [document] = app.stored()
    assert document.status == "complete"
    assert [(m.text, m.status, (m.expansion or "").lower()[:13]) for m in document.mentions] == [
        ("BMI", "accepted", "body mass ind"),
        ("QZX", "rejected", ""),
        ("WVK", "added", "wet vine kern"),
        ("BMIs", "accepted", "body mass ind"),
    ]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert "WVK" not in [mention.text for mention in app.stored()[0].mentions]


def meanings(app):
    return [[(m.text, m.expansion, m.bulk) for m in d.mentions] for d in app.stored()]


def test_one_meaning_for_the_other_documents_is_one_undo_step(app):
    app.project(
        "Vines\nThe WVK fell.",
        "Grapes\nNo WVKs were seen.",
        "Radio\nStation WVK closed.",
        "Defined\nA wet vine kernel (WVK) is rare.",
    )
    app.session.reveal(1)
    app.press("Down", "T")
    app.type("wet vine kernel")
    app.press("Return", "O")
    assert "wet vine kernel" in app.words(app.dialog())
    app.press("Down", "Space", "Return")
    here = [("WVK", "wet vine kernel", False)]
    assert meanings(app) == [here, [("WVKs", "wet vine kernels", True)], [], []]
    app.press("Ctrl+Z")
    assert meanings(app) == [here, [], [], []]


def test_a_large_rejection_spares_the_test_set(app):
    app.project(*(f"Plot {n}\nThe QZX fell." for n in range(4)))
    app.session.write(lambda curation: curation.set_reserved([2], True))
    app.settle()
    app.press("Down", "Shift+O")
    app.dialog()
    app.press("Return")
    app.settle()
    statuses = [[mention.status for mention in document.mentions] for document in app.stored()]
    assert statuses == [["rejected"], [], ["rejected"], ["rejected"]]
