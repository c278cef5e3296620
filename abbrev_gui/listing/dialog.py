"""The current document's abbreviations with an editor's remarks, to copy or to save."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import refuse_replacing
from abbrev_core.listing import Listing, listing_of, writing
from abbrev_core.records import DocumentStatus
from abbrev_core.wording import counted
from abbrev_gui.review.page import ReviewPage
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import ElidedLabel, button, label
from abbrev_gui.widgets.table import Table


def list_abbreviations(session: Session, parent: QWidget) -> None:
    shown = ReviewPage.of(parent).state.document
    if not shown.key:
        session.said.emit("Open a document first: the list is of its abbreviations.")
        return
    # Only what this curator can see, so that a blind review stays blind.
    mentions = tuple(filter(shown.is_own, shown.document.mentions))
    status: DocumentStatus = "complete" if shown.review.complete else "started"
    document = replace(shown.document, pairs=shown.pairs, mentions=mentions, status=status)
    session.jobs.run(
        "Listing abbreviations",
        lambda store, progress: listing_of(document, progress),
        lambda listing: ListDialog(session, parent, shown.key, listing),
    )


class ListDialog(dialogs.Dialog):
    def __init__(self, session: Session, parent: QWidget, key: int, listing: Listing) -> None:
        super().__init__(parent, "List of abbreviations", 720)
        self._session, self._key, self._listing = session, key, listing
        found = listing.abbreviations
        self.table = Table("Abbreviations", ("Abbreviation", "Meaning", "Uses", "Remarks"))
        self.table.show_rows(
            [
                (each.short_form, each.long_form, each.uses, "; ".join(each.remarks))
                for each in found
            ]
        )
        self.table.opened.connect(self._show_in_text)
        self.format = QComboBox()
        self.format.setAccessibleName("Format")
        for name, format in writing.LIST_FORMATS.items():
            self.format.addItem(format.label, name)
        self.remarks = QCheckBox("With the remarks")
        self.remarks.setChecked(True)
        remarked = sum(bool(each.remarks) for each in found)
        self.note = label(
            f"{counted(len(found), 'abbreviation')}, {remarked:,} with remarks. "
            "Double-click one to see it in the text."
            if found
            else "No abbreviations were found in this document.",
            "muted",
            wrap=True,
        )
        actions = button("Copy", self._copy), button("Save…", self._choose_file)
        for action in actions:
            action.setEnabled(bool(found))
        self.resize(min(1040, parent.window().width() - 40), parent.window().height() * 4 // 5)
        self.present(
            ElidedLabel(listing.title or listing.id),
            self.table,
            self.note,
            grow=self.table,
            others=(self.format, self.remarks, *actions),
        )
        self.table.selectRow(0)
        self.table.setFocus()

    def _show_in_text(self, number: int) -> None:
        self._session.reveal(self._key, self._listing.abbreviations[number].span)
        self.accept()

    def _copy(self) -> None:
        # A word processor takes text with tabs, and makes a table of it on request.
        format = self.format.currentData().replace("docx", "text")
        text = writing.as_text(self._listing, format, remarks=self.remarks.isChecked())
        QGuiApplication.clipboard().setText(text)
        self.note.setText(f"Copied {counted(len(self._listing.abbreviations), 'abbreviation')}.")

    def _choose_file(self) -> None:
        format = writing.LIST_FORMATS[self.format.currentData()]
        stem = re.sub(r"[^\w-]+", "-", self._listing.id)[:60]
        kinds, name = f"{format.label} (*{format.suffix})", f"abbreviations-{stem}{format.suffix}"
        dialogs.choose_new_file(self, "Save the list", kinds, name, self._save)

    def _save(self, path: Path) -> None:
        try:
            refuse_replacing(path, [self._session.store.path])
            format = writing.format_of(path)
            writing.save([self._listing], path, format, remarks=self.remarks.isChecked())
        except AbbrevError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self.problem.hide()
            self.note.setText(f"Saved as {path.name}.")
