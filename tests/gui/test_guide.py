"""The first steps of docs/guide.md do what it says."""


def test_the_first_abstract(app):
    app.click("Try the examples")
    app.settle()
    app.press("A", "Left")
    assert app.state.shown.long_form == "indirect mixed anti-globulin reaction test"
    app.press("Escape", "A", "A")
    app.select("oestrone (E1)")
    app.press("N", "A", "Return")
    app.path = app.session.store.path
    [gold] = app.stored("gold")
    assert [(pair.short_form, pair.long_form) for pair in gold.pairs] == [
        ("ELISA", "enzyme-linked immunosorbent assay"),
        ("MAR", "mixed anti-globulin reaction test"),
        ("FSH", "Follicle stimulating hormone"),
        ("E1", "oestrone"),
    ]
