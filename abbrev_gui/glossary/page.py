"""The glossary: senses, their concepts, inconsistencies, dictionaries and vocabularies."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from abbrev_gui.commands import Commands
from abbrev_gui.glossary.concepts.view import ConceptsView
from abbrev_gui.glossary.concepts.vocabularies_view import VocabulariesView
from abbrev_gui.glossary.dictionaries_view import DictionariesView
from abbrev_gui.glossary.export_dialog import export_glossary
from abbrev_gui.glossary.inconsistencies_view import InconsistenciesView
from abbrev_gui.glossary.keys import GLOSSARY_KEYS
from abbrev_gui.glossary.mine_dialog import mine
from abbrev_gui.glossary.senses_view import SensesView
from abbrev_gui.glossary.view import View
from abbrev_gui.page import Page
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import column, row


class GlossaryPage(Page):
    own_commands = GLOSSARY_KEYS

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        keys = Commands(self.own_commands)
        self.senses = SensesView(session, keys)
        self.concepts = ConceptsView(session, keys)
        self.vocabularies = VocabulariesView(session, keys)
        self.inconsistencies = InconsistenciesView(session, keys)
        self.dictionaries = DictionariesView(session, keys)
        views = {
            "senses": self.senses,
            "concepts": self.concepts,
            "inconsistencies": self.inconsistencies,
            "dictionaries": self.dictionaries,
            "vocabularies": self.vocabularies,
        }
        self._stack, self._tabs = QStackedWidget(), QButtonGroup(self)
        self._outdated: set[View] = set()
        for name, view in views.items():
            tab = keys.button(name)
            tab.setCheckable(True)
            self._tabs.addButton(tab, self._stack.addWidget(view))
        exports = keys.button("export_csv", "Export CSV…"), keys.button("export_jsonl", "JSONL…")
        top = row(*self._tabs.buttons(), None, *exports)
        self.setLayout(column(top, self._stack, spacing=12, margins=(12, 12), grow=self._stack))
        self._show(self.senses)

        keys.bind(
            self,
            {name: partial(self._show, view) for name, view in views.items()}
            | {
                "find": self._find,
                "every_layer": partial(self._do_in, self.senses, self.senses.every_layer.toggle),
                "load": self._load,
                "sort": partial(self._do_in, self.senses, self.senses.sort_by_next),
                "mine_here": partial(mine, session, self),
                "reveal": self._reveal,
                "export_csv": partial(self._export, "csv"),
                "export_jsonl": partial(self._export, "jsonl"),
            },
        )
        keys.bind(self.senses, {"rename": self.senses.rename, "merge_sense": self.senses.merge})
        keys.bind(
            self.dictionaries,
            {"unload": self.dictionaries.remove, "lexicon": self.dictionaries.switch_lexicon},
        )
        self._views = list(views.values())

    def refresh(self) -> None:
        self._outdated = set(self._views)
        self._refresh_view()

    def _refresh_view(self) -> None:
        if isinstance(view := self._stack.currentWidget(), View) and view in self._outdated:
            self._outdated.remove(view)
            view.refresh()

    def _show(self, view: View) -> None:
        self._stack.setCurrentWidget(view)
        self._tabs.button(self._stack.currentIndex()).setChecked(True)
        self.setFocusProxy(view)
        view.setFocus()
        self._refresh_view()

    def _do_in(self, view: View, act: Callable[[], object]) -> None:
        self._show(view)
        act()

    def _find(self) -> None:
        view = self.concepts if self.concepts.isVisible() else self.senses
        self._do_in(view, view.start_search)

    def _load(self) -> None:
        is_linking = self.concepts.isVisible() or self.vocabularies.isVisible()
        view = self.vocabularies if is_linking else self.dictionaries
        self._do_in(view, view.load)

    def _reveal(self) -> None:
        for view in (self.senses, self.concepts, self.inconsistencies):
            if view.isVisible():
                view.examples.reveal()

    def _export(self, suffix: str) -> None:
        every_layer = self.senses.every_layer.isChecked()
        export_glossary(self.session, self, suffix, "everything" if every_layer else "project")
