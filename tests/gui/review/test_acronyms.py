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


def test_a_selected_word_is_marked_as_a_use_and_the_last_answer_finishes_the_uses(app):
    app.project("Rot\nThe qux fell, and the WVK rose. No qux was left.")
    app.select("qux")
    app.press("U")
    assert [(use.text, use.is_answered) for use in app.stored()[0].mentions] == [("qux", False)] * 2
    app.press("0")
    assert not app.stored()[0].reviews
    app.press("X")
    [document] = app.stored("gold")
    assert [use.answer_in_words for use in document.mentions] == [
        "cannot tell",
        "no acronym",
        "cannot tell",
    ]
    assert (document.status, document.reviews[0].uses_finished) == ("started", True)


def test_a_defined_word_is_not_marked(app):
    app.project("Rot\nA wet vine kernel (WVK) is rare. No WVKs were seen.")
    app.select("WVKs")
    app.press("U")
    assert "A pair defines WVK" in app.message and not app.stored()[0].mentions
