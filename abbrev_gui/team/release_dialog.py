"""Saying what a release is called, who made it, and where and how it is written."""

from itertools import count

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.documents import queues, statistics
from abbrev_core.project.team.release import citation, history, releasing, splits
from abbrev_core.project.team.release.citation import Citation
from abbrev_core.project.team.release.releasing import Released
from abbrev_core.project.team.release.splits import Splits, Splitter
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, number, percentage
from abbrev_gui.widgets.basics import label, row
from abbrev_gui.widgets.dialogs import Dialog, tell

_ABOUT = (
    "Train, dev and test files, with a data card, a citation file and checksums. The project "
    "remembers these answers. A document that has been released keeps its split."
)


class ReleaseDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Release a data set", 660)
        self._owner, self._session = parent, session
        store = session.store
        known, splitter = citation.stored(store) or Citation(), splits.last_splitter(store)
        self.heading = QLineEdit(known.title)
        self.authors = QLineEdit("; ".join(known.authors))
        self.authors.setPlaceholderText("Family, Given; Family, Given (ORCID); {An organisation}")
        self.licence = QComboBox(editable=True)
        self.licence.addItems(citation.LICENCES)
        self.licence.setCurrentText(known.licence)
        self.source = QLineEdit(known.source, placeholderText="Such as: PubMed, searched for …")
        same = "".join(
            f", or {v} if nothing has changed" for v in history.released_versions(store)[-1:]
        )
        self.version = QLineEdit(placeholderText=history.next_version(store) + same)
        self.dev, self.test = percentage(splitter.dev), percentage(splitter.test)
        self.seed = number(splitter.seed)
        offers = (store.path.with_name(f"{store.path.stem}-release-{n}") for n in count(1))
        self.folder = FolderField(next(folder for folder in offers if not folder.exists()))
        self.text_free = QCheckBox("Without the texts: only ids, offsets and a hash of each text")
        reserved = QLineEdit("Reserved set")
        reserved.setEnabled(False)
        test = reserved if queues.test_set(store) else self.test
        shares = QWidget()
        shares.setLayout(
            row(label("Dev"), self.dev, label("Test"), test, label("Seed"), self.seed, None)
        )
        for name, field in (("Dev split", self.dev), ("Test split", test), ("Seed", self.seed)):
            field.setAccessibleName(name)
        fields = {
            "Title": self.heading,
            "Authors": self.authors,
            "Licence": self.licence,
            "Source of the texts": self.source,
            "Version": self.version,
            "Splits": shares,
            "New folder": self.folder,
        }
        parts = (label(_ABOUT, "muted", wrap=True), form(fields), self.text_free)
        self._splits = Splits(store)
        self.resplit = QCheckBox("Split afresh: let released documents move to another split")
        self.sizes, self.warning = label(wrap=True), label(role="warning", wrap=True)
        for changed in (self.dev, self.test, self.seed):
            changed.valueChanged.connect(self._show_splits)
        self.resplit.toggled.connect(self._show_splits)
        offered = (self.resplit,) if self._splits.released else ()
        about_splits = (*offered, *self._counts(), self.sizes, self.warning)
        self.present(*parts, *about_splits, action="Release", then=self._start)
        self._show_splits()
        (self.main_button if known.authors else self.authors).setFocus()

    def _counts(self) -> list[QLabel]:
        read, screened, disputed = statistics.finished_counts(self._session.store)
        self._has_documents = bool(read or screened)
        apart = f" Screened, in a file of their own: {screened:,}." if screened else ""
        left_out = f"Left out for an open disagreement: {counted(disputed, 'document')}."
        lines = [label(f"Gold: {counted(read, 'document')}.{apart}")]
        return [*lines, label(left_out, "warning")] if disputed else lines

    def _splitter(self) -> Splitter:
        shares = self.dev.value() / 100, self.test.value() / 100
        return Splitter(self.seed.value(), *shares, self.resplit.isChecked())

    def _show_splits(self) -> None:
        try:
            placement = self._splits.place(self._splitter())
        except AbbrevError as error:
            sizes, warnings = "", [str(error)]
        else:
            sizes, warnings = f"Splits: {placement.sizes}.", placement.warnings
        self.sizes.setText(sizes)
        self.warning.setText("\n".join(warnings))
        self.warning.setVisible(bool(warnings))
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _start(self) -> None:
        if not self._has_documents:
            raise AbbrevError("There is no gold yet: complete some documents first")
        folder, owner, version = self.folder.path(), self._owner, self.version.text()
        splitter = self._splitter()
        cited = Citation(
            self.heading.text(),
            (self.authors.text(),),
            self.licence.currentText(),
            self.source.text(),
        ).tidied()
        with_text = not self.text_free.isChecked()

        def done(released: Released) -> None:
            paragraphs = (str(released), *released.warnings, f"It is in {folder}")
            tell(owner, "Released", "\n\n".join(paragraphs))

        self._session.jobs.run(
            "Releasing",
            lambda store, progress: releasing.release(
                *(store, folder, splitter, cited),
                version=version,
                with_text=with_text,
                progress=progress,
            ),
            done,
        )
