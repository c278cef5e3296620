"""Choosing an export, with a preview of what it holds, leaves out and loses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFormLayout, QRadioButton, QWidget

from abbrev_core.formats import WRITERS
from abbrev_core.formats.write import named_format
from abbrev_core.paths import resource_path
from abbrev_core.progress import Progress
from abbrev_core.project import exporting
from abbrev_core.project.exporting import ExportSummary, Include
from abbrev_core.project.ledger import curators
from abbrev_core.project.store import Store
from abbrev_gui import preferences
from abbrev_gui.jobs import Job
from abbrev_gui.review.page import ReviewPage
from abbrev_gui.session import Session
from abbrev_gui.transfer.preview_dialog import explained
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import button, column, frame, label

_INCLUDES: dict[Include, tuple[str, str]] = {
    exporting.FINISHED: (
        "Finished work",
        "What was read in full, screened, or has its uses finished, each marked as such.",
    ),
    "gold": (
        "Read in full",
        "Only the complete documents with their gold pairs, and finished uses.",
    ),
    "reviewed": ("Reviewed", "Every document with a decision, rejections included."),
    "all": ("Everything", "Every document, and the open suggestions too."),
}


class ExportDialog(dialogs.Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Export", 620)
        self._session, self._parent = session, parent
        self._counting: Job | None = None
        self._counted: ExportSummary | None = None
        self.format, self.curator = QComboBox(maxVisibleItems=len(WRITERS)), QComboBox()
        self._scopes, self.scope = ReviewPage.of(parent).scopes(), QComboBox()
        self._includes = {name: QRadioButton(title) for name, (title, _) in _INCLUDES.items()}
        self._includes[exporting.FINISHED].setChecked(True)
        self.separate = QCheckBox("Write the test set and screened documents to separate files")
        self._goes_in, self._left_out = label(wrap=True), label(role="muted", wrap=True)
        self._lost = label(role="warning", wrap=True)
        self._config = button("Copy the labelling config", self._copy_config, "link")
        lines = column(self._goes_in, self._left_out, self._lost, None, spacing=4, margins=(14, 10))
        preview = frame("prompt", lines)
        preview.setMinimumHeight(7 * self.fontMetrics().lineSpacing())
        self.present(
            self._form(),
            *(explained(self._includes[name], note) for name, (_, note) in _INCLUDES.items()),
            self.separate,
            preview,
            action="Export…",
            then=self._choose_file,
            grow=preview,
            others=(self._config,),
        )
        self.format.currentIndexChanged.connect(self._show_preview)
        self.separate.toggled.connect(self._show_preview)
        self.curator.currentIndexChanged.connect(self._count)
        self.scope.currentIndexChanged.connect(self._count)
        for choice in self._includes.values():
            choice.toggled.connect(lambda checked: self._count() if checked else None)
        self.finished.connect(self._stop_counting)
        self.format.setFocus()
        self._count()

    def _form(self) -> QFormLayout:
        for name, writer in WRITERS.items():
            self.format.addItem(writer.label, name)
        self.format.setCurrentIndex(max(self.format.findData(preferences.get("export")), 0))
        self.curator.addItem("All curators")
        for name in sorted(curators.names(self._session.store).values()):
            self.curator.addItem(name, name)
        self.scope.addItems(["The whole project", *(scope.label[:70] for scope in self._scopes)])
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignVCenter)
        fields = {"Format": self.format, "Take from": self.scope, "Decisions of": self.curator}
        for title, field in fields.items():
            field.setAccessibleName(title)
            form.addRow(label(title), field)
        form.setRowVisible(self.curator, self.curator.count() > 2)
        return form

    @property
    def _include(self) -> Include:
        return next(name for name, choice in self._includes.items() if choice.isChecked())

    @property
    def _within(self) -> Sequence[int] | None:
        position = self.scope.currentIndex()
        return self._scopes[position - 1].keys if position else None

    @property
    def _is_separate(self) -> bool:
        return self.separate.isChecked() and (self.separate.isEnabled() or not self._counted)

    def _stop_counting(self) -> None:
        if self._counting:
            self._counting.cancel()

    def _count(self) -> None:
        def work(store: Store, progress: Progress) -> ExportSummary:
            return exporting.preview(store, include, curator, progress, within)

        def done(summary: ExportSummary) -> None:
            if not job.cancelled:
                self._counted = summary
                self._show_preview()

        self._stop_counting()
        include, curator, self._counted = self._include, self.curator.currentData(), None
        within = self._within
        self._counting = job = self._session.jobs.run("Counting", work, done, quiet=True)
        self._show_preview()

    def _show_preview(self) -> None:
        format = self.format.currentData()
        summary = replace(self._counted or ExportSummary(), format=format)
        apart = Counter({trait: summary.traits[trait] for trait in exporting.TOLD_APART})
        self.separate.setEnabled(apart.total() > 0)
        if self._is_separate:
            summary.traits = summary.traits - apart
        is_empty = self._counted is not None and summary.is_empty
        if is_empty:
            is_narrow = self._include in ("gold", exporting.FINISHED)
            advice = ": finish some documents, or include more" if is_narrow else ""
            self._goes_in.setText(f"Nothing would go in{advice}.")
        else:
            self._goes_in.setText(f"Goes in: {summary.written}." if self._counted else "Counting…")
        self._left_out.setText(summary.reasons and f"Left out: {summary.reasons}.")
        self._lost.setText("\n".join(summary.losses))
        for line in (self._left_out, self._lost):
            line.setVisible(bool(line.text()))
        self._config.setVisible(format == "label-studio")
        self.main_button.setEnabled(not is_empty)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _copy_config(self) -> None:
        config = resource_path("schema/label_studio.xml").read_text("utf-8")
        QApplication.clipboard().setText(config)
        self._config.setText("Copied: paste it into the project's settings")

    def _choose_file(self) -> None:
        format, session = self.format.currentData(), self._session
        preferences.put("export", format)
        suffix = WRITERS[format].suffix
        tool = "" if format == suffix[1:] else f"-{format}"
        held = "finished" if self._include == exporting.FINISHED else self._include
        curator = self.curator.currentData()
        choices = {"include": self._include, "curator": curator, "within": self._within}
        dialogs.choose_new_file(
            self._parent,
            "Export" if suffix else "Name a new folder",
            f"{WRITERS[format].label} (*{suffix})" if suffix else "",
            f"{session.store.path.stem.replace('.', '-')}-{held}{tool}{suffix}",
            partial(_export, session, self._parent, format, self._is_separate, **choices),
        )


def _export(
    session: Session, parent: QWidget, format: str, separate: bool, path: Path, **choices: Any
) -> None:
    def work(store: Store, progress: Progress) -> dict[Path, ExportSummary]:
        if separate:
            return exporting.export_apart(store, path, format=format, progress=progress, **choices)
        return {path: exporting.export(store, path, format=format, progress=progress, **choices)}

    def done(files: dict[Path, ExportSummary]) -> None:
        written = (f"{summary.written} to {file.name}" for file, summary in files.items())
        session.said.emit(f"Exported {'; '.join(written)}")

    if (
        (named := named_format(path))
        and named != format
        and WRITERS[format].suffix not in ("", path.suffix)
    ):
        dialogs.confirm(
            parent,
            "The name asks for another format",
            f"You chose “{WRITERS[format].label}”, but {path.name} is a name for "
            f"“{WRITERS[named].label}”.",
            "Export as the name says",
            partial(_export, session, parent, named, separate, path, **choices),
        )
    else:
        session.jobs.run("Exporting", work, done)
