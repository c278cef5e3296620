"""Choosing where and how the gold is released."""

from itertools import count

from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.documents import entries
from abbrev_core.project.team import data_card, releasing
from abbrev_core.project.team.releasing import Splitter
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, number, percentage
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell


class ReleaseDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Release a data set", 580)
        self._owner, self._session = parent, session
        store = session.store
        offers = (store.path.with_name(f"{store.path.stem}-release-{n}") for n in count(1))
        self.folder = FolderField(next(folder for folder in offers if not folder.exists()))
        self.heading = QLineEdit(data_card.TITLE)
        self.dev, self.test = percentage(Splitter.dev), percentage(Splitter.test)
        self.seed = number(Splitter.seed)
        reserved = len(entries.listed_keys(store, "reserved"))
        fields = {
            "Title": self.heading,
            "Dev split": self.dev,
            "Test split": label("The reserved test set") if reserved else self.test,
            "Seed": self.seed,
            "New folder": self.folder,
        }
        about = (
            "Train, dev and test files, with a data card and checksums. Keep the shares and the "
            "seed from one release to the next, and every abstract keeps its split."
        )
        complete = "status = 'complete' AND NOT excluded AND"
        self._gold = len(entries.listed_keys(store, f"{complete} NOT disputed"))
        parts = [label(f"Gold: {counted(self._gold, 'abstract')}.")]
        if disputed := len(entries.listed_keys(store, f"{complete} disputed")):
            left_out = f"Left out for an open disagreement: {counted(disputed, 'abstract')}."
            parts.append(label(left_out, "warning"))
        self.present(
            label(about, "muted", wrap=True),
            form(fields),
            *parts,
            action="Release",
            then=self._start,
        )

    def _start(self) -> None:
        if not self._gold:
            raise AbbrevError("There is no gold yet: complete some abstracts first")
        folder, owner = self.folder.path(), self._owner
        splitter = Splitter(self.seed.value(), self.dev.value() / 100, self.test.value() / 100)
        title = self.heading.text().strip() or data_card.TITLE
        self._session.jobs.run(
            "Releasing",
            lambda store, progress: releasing.release(store, folder, splitter, title, progress),
            lambda contents: tell(owner, "Released", f"{contents}.\n\nIt is in {folder}"),
        )
