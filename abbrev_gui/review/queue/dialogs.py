"""Dialogs that act on many documents: the random sample and test set, and removal."""

from PySide6.QtWidgets import QCheckBox, QSpinBox

from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import choices, entries, papers
from abbrev_core.project.models import independence
from abbrev_core.wording import counted
from abbrev_gui.model import commands as model_commands
from abbrev_gui.review.queue.panel import QueuePanel
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import button, label, row
from abbrev_gui.widgets.dialogs import Dialog, confirm

# A test set is lost to training, so the size that is offered leaves four documents in five.
_SHARE_OFFERED, _MOST_OFFERED = 0.2, 200


class SampleDialog(Dialog):
    def __init__(self, session: Session, panel: QueuePanel) -> None:
        super().__init__(panel, "Random sample and test set", 560)
        self._session, self._panel, store = session, panel, session.store
        total, before = len(entries.listed_keys(store)), queues.sample_of(store)
        offered = min(round(total * _SHARE_OFFERED), _MOST_OFFERED)
        size = before.size if choices.read(store, queues.SAMPLE) else offered
        self._size = QSpinBox(minimum=1, maximum=max(total, 1), value=size)
        self._size.setAccessibleName("Size of the sample")
        self._seed = QSpinBox(minimum=0, maximum=1_000_000_000, value=before.seed)
        self._seed.setAccessibleName("Seed")
        self._reserve = QCheckBox("Reserve this sample as a test set")
        self._warning = label(role="warning", wrap=True)
        self._reserved = queues.test_set(store)
        for changed in (self._size.valueChanged, self._seed.valueChanged, self._reserve.toggled):
            changed.connect(self._warn)
        advice = (
            "The same size and seed give the same sample of the same documents. Training and bulk "
            "decisions leave a test set alone. Read each of its documents in full."
        )
        release = button(f"Release the test set of {len(self._reserved):,}", self._release)
        self.present(
            row(
                label("Documents"),
                self._size,
                label(f"of {total:,}"),
                None,
                label("Seed"),
                self._seed,
            ),
            self._reserve,
            self._warning,
            label(advice, "muted", wrap=True),
            action="Show the sample",
            then=self._apply,
            others=(release,) if self._reserved else (),
        )
        self._warn()

    @property
    def _sample(self) -> queues.Sample:
        return queues.Sample(self._size.value(), self._seed.value())

    def _drawn(self) -> list[int]:
        """The documents that would be reserved: the whole draw, and its twins."""
        store = self._session.store
        drawn = queues.sampled(store, self._sample) if self._reserve.isChecked() else []
        return sorted(papers.with_twins(store, drawn).intersection(entries.listed_keys(store)))

    def _warn(self) -> None:
        keys = self._drawn()
        learnt = len(independence.learnt_of(self._session.store, keys))
        self._warning.setText(
            f"The model has learnt from {learnt:,} of these {len(keys):,} documents. All are "
            "reserved, and the model is then trained again without them."
        )
        self._warning.setVisible(bool(learnt))
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _apply(self) -> None:
        session, panel, sample, keys = self._session, self._panel, [*self._sample], self._drawn()
        session.write(
            lambda curation: choices.write(curation.store, queues.SAMPLE, sample),
            lambda _: panel.renew(queues.SAMPLE),
        )
        if keys:
            session.write(
                lambda curation: curation.set_reserved(keys, True),
                lambda _: model_commands.forget_test_set(session, panel),
            )

    def _release(self) -> None:
        self.accept()
        keys = self._reserved
        self._session.write(lambda curation: curation.set_reserved(keys, False))


def remove_queue(session: Session, panel: QueuePanel) -> None:
    keys, removing = list(panel.keys), panel.queue.name != queues.REMOVED
    if not keys:
        session.said.emit("This queue is empty")
        return
    verb = "Remove" if removing else "Restore"
    confirm(
        panel,
        f"{verb} {counted(len(keys), 'document')}",
        f"These are all that are listed under “{panel.queue.label}”. A removed document keeps its "
        "decisions, and waits in the queue “Removed”. Ctrl+Z takes this back.",
        verb,
        lambda: session.write(lambda curation: curation.set_removed(keys, removing)),
    )
