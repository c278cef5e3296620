"""The main job, from an empty window to an exported file, by keys and mouse alone."""

import json

FIRST = (
    "🧪 Trial\u00a0notes\r\nPatients in the intensive\u00a0care unit (ICU) had 🙂 a low "
    "oestradiol (Q7) level.\r\nSevere acute kidney injury (AKI) was rare, "
    "as was heart failure (HF)."
)
SECOND = "Night visits\nA general practitioner (GP) saw each child, and noted heart failure (HF)."


def test_load_decide_retrain_export(app):
    source, out = app.folder / "abstracts.jsonl", app.folder / "gold.jsonl"
    lines = [json.dumps({"id": f"a{n}", "text": t}) for n, t in enumerate([FIRST, SECOND])]
    source.write_text("\n".join(lines), "utf-8")

    app.press("Ctrl+N")
    app.give_path(app.path)
    assert "Bring in some abstracts" in app.words()
    app.press("Ctrl+I")
    app.give_path(source)
    app.dialog()
    app.press("Return")
    app.settle()
    assert app.state.pair.short_form == "ICU"

    app.press("A")
    assert app.decisions() == [("ICU", "intensive\u00a0care unit", "accepted")]
    app.press("Left", "A", "X")
    app.select("Q7")
    app.press("N")
    app.select("oestradiol")
    app.press("N", "Return")
    assert app.state.document.document.id == "a1"

    app.press("Ctrl+R")
    app.settle()
    assert "Model 2" in app.words()
    assert [pair.short_form for pair in app.state.document.pairs] == ["GP"]
    assert ("HF", "heart failure", "rejected") in app.decisions()
    app.press("A", "Return")

    app.press("Ctrl+E")
    app.click("Export", app.dialog())
    app.give_path(out)
    app.settle()

    first, second = map(json.loads, out.read_text("utf-8").splitlines())
    assert (first["text"], second["text"]) == (FIRST, SECOND)
    found = [(p["short_form"], p["long_form"], p["status"]) for p in first["pairs"]]
    assert found == [
        ("ICU", "intensive\u00a0care unit", "accepted"),
        ("Q7", "oestradiol", "added"),
        ("AKI", "Severe acute kidney injury", "corrected"),
    ]
    for document in (first, second):
        assert document["status"] == "complete"
        for pair in document["pairs"]:
            for form, span in (
                (pair["short_form"], pair["short_span"]),
                (pair["long_form"], *pair["long_spans"]),
            ):
                start = document["text"].index(form)
                assert span == [start, start + len(form)]
    corrected = first["pairs"][2]
    assert corrected["alignment"][0]["long"][0] == FIRST.index("Severe")
