"""Fetching abstracts from PubMed, by their PMIDs or by a search."""

import os
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.formats.literature import eutils
from abbrev_core.progress import Progress
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.wording import counted
from abbrev_gui import preferences
from abbrev_gui.session import Session
from abbrev_gui.transfer.summary import Outcome
from abbrev_gui.widgets.basics import button, label, one_line, row
from abbrev_gui.widgets.dialogs import Dialog

# A field of `Access`, its label, the variable that `abbrev fetch` reads, and a hint.
_SETTINGS = (
    ("email", "Email", "NCBI_EMAIL", "NCBI writes here before it blocks anyone"),
    ("api_key", "API key", "NCBI_API_KEY", "Optional: allows 10 requests a second, not 3"),
    ("base_url", "Address", "ABBREV_PUBMED_URL", eutils.NCBI),
)


def _saved_settings() -> dict[str, str]:
    kept = preferences.get("pubmed", {})
    return {
        name: os.environ.get(variable) or kept.get(name, "") for name, _, variable, _ in _SETTINGS
    }


def _access(settings: dict[str, str]) -> eutils.Access:
    return eutils.Access(**{name: value for name, value in settings.items() if value})


def saved_access() -> eutils.Access:
    """From the environment, else from what was last typed in the dialog, else the defaults."""
    return _access(_saved_settings())


class PubMedDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, pmids: Sequence[str] = ()) -> None:
        super().__init__(parent, "Fetch from PubMed", 620)
        self._session, self._parent = session, parent
        self.wanted = QPlainTextEdit(" ".join(pmids), tabChangesFocus=True)
        self.wanted.setAccessibleName("PMIDs or a search")
        self.wanted.setPlaceholderText("31452104, 29148383    or    sepsis[mh] AND 2024[dp]")
        self.wanted.textChanged.connect(self._show_request)
        self._understood = label(role="muted")
        self._limit = QSpinBox(minimum=1, maximum=eutils.SEARCH_CEILING, singleStep=100, value=500)
        self._limit.setAccessibleName("The most records to fetch")
        self._lacking: list[str] = []
        self._take_lacking = button("", self._list_lacking, "link")
        self._take_lacking.hide()
        self.settings: dict[str, QLineEdit] = {}
        QShortcut(QKeySequence("Ctrl+Return"), self, self.main_button.click)
        self.present(
            label("Paste PMIDs, or type a search as you would on PubMed's site.", wrap=True),
            self.wanted,
            row(self._understood, self._limit, None, self._take_lacking),
            self._settings_form(),
            action="Fetch",
            then=self._fetch,
            grow=self.wanted,
        )
        self._show_request()
        (self.main_button if pmids else self.wanted).setFocus()
        if not pmids:
            self._find_lacking()

    def _settings_form(self) -> QFormLayout:
        form, saved = QFormLayout(), _saved_settings()
        for name, title, _, hint in _SETTINGS:
            field = QLineEdit(saved[name], placeholderText=hint)
            field.setAccessibleName(title)
            form.addRow(label(title), field)
            self.settings[name] = field
        self.settings["api_key"].setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)
        return form

    def _find_lacking(self) -> None:
        def offer(pmids: list[str]) -> None:
            if pmids and not job.cancelled:
                self._lacking = pmids
                self._take_lacking.setText(f"List the {len(pmids):,} that have only a title here")
                self._take_lacking.show()

        job = self._session.jobs.run(
            "Looking for missing abstracts",
            lambda store, _: importer.pmids_without_abstract(store),
            offer,
            quiet=True,
        )
        self.finished.connect(lambda: job.cancel())

    def _list_lacking(self) -> None:
        self.wanted.setPlainText(" ".join(self._lacking))

    def _request(self) -> tuple[list[str], str]:
        """The PMIDs that are asked for or, if the text is anything else, the search."""
        text = self.wanted.toPlainText()
        with suppress(AbbrevError):
            return eutils.pmids_in(text), ""
        return [], one_line(text)

    def _show_request(self) -> None:
        pmids, query = self._request()
        listed = counted(len(pmids), "PMID") if pmids else ""
        self._understood.setText("A search. Fetch at most" if query else listed)
        self._limit.setVisible(bool(query))

    def _fetch(self) -> None:
        pmids, query = self._request()
        if not (pmids or query):
            raise AbbrevError("Paste some PMIDs or type a search first.")
        given = {name: field.text().strip() for name, field in self.settings.items()}
        access = _access(given)
        preferences.put("pubmed", given)
        session, parent, limit = self._session, self._parent, self._limit.value()
        typed = self.wanted.toPlainText()

        def work(store: Store, progress: Progress) -> Outcome:
            report = ReadReport()
            pubmed = eutils.PubMed(access, report, progress)
            found = list(pubmed.fetch(pmids or pubmed.search(query, limit)))
            name = importer.pubmed_import_name(query)
            return Outcome(
                [importer.import_documents(store, found, name, report=report, progress=progress)]
            )

        def ask_again(error: AbbrevError) -> None:
            again = PubMedDialog(session, parent, [typed])
            again._limit.setValue(limit)
            again.problem.setText(str(error))
            again.problem.show()

        session.jobs.run(
            "Fetching", work, lambda outcome: outcome.show(session, parent), failed=ask_again
        )
