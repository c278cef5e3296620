from abbrev_core.project.documents import spot_sample
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen
from tests.project.screening.planted import decide, defining, planted, verdicts_on


def test_progress_counts_the_work_and_shows_the_estimate(app):
    sure = (defining("HR", "heart rate", before=f"Group {n}:") for n in range(3))
    with planted(app.path, *sure, defining("BP", "beep", 0.3), defining("CO", "out", 0.6)) as store:
        curation = Curation(store, "first")
        decide(curation, verdicts_on(curation, "sure"))
        screen.screen(curation)
        decide(curation, verdicts_on(curation, "misses", "Reject"))
        curation.complete(curation.document(spot_sample.keys(store)[0]))
    app.open().press("Ctrl+6")
    app.settle()
    page = app.workspace.page
    documents = "1 read in full, 2 screened, 1 started, 1 unread, 0 excluded"
    assert page.documents.accessibleDescription() == documents
    assert page.decisions.accessibleDescription() == "3 accepted, 0 corrected, 0 added, 1 rejected"
    assert "3 of 5" in app.words()
    assert "95% interval" in app.words(page.estimate)
