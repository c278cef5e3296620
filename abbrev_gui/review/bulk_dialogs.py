"""Dialogs that act on many abstracts: accepting by confidence, the test set, and removal."""

from bisect import bisect_left

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from abbrev_core.project.decisions import bulk
from abbrev_core.project.documents import entries, queues
from abbrev_core.wording import counted
from abbrev_gui.review.queue_panel import QueuePanel
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import button, label, row
from abbrev_gui.widgets.dialogs import Dialog, confirm

_USUAL_PERCENT = 98


def accept_above(session: Session, parent: QWidget) -> None:
    session.jobs.run(
        "Counting suggestions",
        lambda store, _: bulk.open_confidences(store),
        lambda confidences: _ask_threshold(session, parent, confidences),
    )


def _ask_threshold(session: Session, parent: QWidget, confidences: list[float]) -> None:
    dialog, outcome = Dialog(parent, "Accept all above a confidence"), label(wrap=True)
    percent = QDoubleSpinBox(minimum=0, maximum=100, decimals=1, value=_USUAL_PERCENT, suffix=" %")
    percent.setAccessibleName("Lowest confidence")

    def threshold() -> float:
        return round(percent.value() / 100, 3)

    def count() -> int:
        return len(confidences) - bisect_left(confidences, threshold())

    def show_count() -> None:
        outcome.setText(
            f"This accepts {count():,} of {counted(len(confidences), 'open suggestion')}."
        )
        dialog.main_button.setEnabled(count() > 0)

    def apply() -> None:
        lowest = threshold()
        session.edit_many(
            len(confidences),
            lambda curation: bulk.decide(curation, bulk.above(curation.store, lowest), "accepted"),
        )

    percent.valueChanged.connect(show_count)
    show_count()
    advice = (
        "They are recorded as accepted in bulk, in one undo step. No decision is changed, no "
        "abstract is marked complete, and the test set is left alone."
    )
    dialog.present(
        row(label("Confidence of at least"), percent, None),
        outcome,
        label(advice, "muted", wrap=True),
        action="Accept",
        then=apply,
    )
    percent.setFocus()
    percent.selectAll()


def choose_sample(session: Session, panel: QueuePanel) -> None:
    store = session.store
    before = queues.sample_of(store)
    size = QSpinBox(minimum=1, maximum=1_000_000, value=before.size)
    size.setAccessibleName("Size of the sample")
    seed = QSpinBox(minimum=0, maximum=1_000_000_000, value=before.seed)
    seed.setAccessibleName("Seed")
    reserved = entries.listed_keys(store, "reserved")
    reserve = QCheckBox("Reserve this sample as a test set")
    dialog = Dialog(panel, "Random sample and test set", 560)

    def mark(keys: list[int], on: bool) -> None:
        session.edit_many(len(keys), lambda curation: curation.set_reserved(keys, on))

    def apply() -> None:
        store.set_setting("sample", [size.value(), seed.value()])
        panel.renew(queues.SAMPLE)
        if reserve.isChecked():
            mark(queues.keys(store, panel.queue), True)

    def release() -> None:
        dialog.accept()
        mark(reserved, False)

    advice = (
        "The same size and seed give the same sample of the same abstracts. Training and bulk "
        "decisions leave a test set alone, so scores on it are unbiased."
    )
    dialog.present(
        row(label("Abstracts"), size, label("Seed"), seed, None),
        reserve,
        label(advice, "muted", wrap=True),
        action="Show the sample",
        then=apply,
        others=(button(f"Release the test set of {len(reserved):,}", release),) if reserved else (),
    )


def remove_queue(session: Session, panel: QueuePanel) -> None:
    keys, removing = list(panel.keys), panel.queue.name != queues.REMOVED
    if not keys:
        session.said.emit("This queue is empty")
        return
    verb = "Remove" if removing else "Restore"
    confirm(
        panel,
        f"{verb} {counted(len(keys), 'abstract')}",
        f"These are all that are listed under “{panel.queue.label}”. A removed abstract keeps its "
        "decisions, and waits in the queue “Removed”. Ctrl+Z takes this back.",
        verb,
        lambda: session.edit_many(len(keys), lambda curation: curation.set_removed(keys, removing)),
    )
