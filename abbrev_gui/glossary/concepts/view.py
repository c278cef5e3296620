"""The table of senses, commonest first, in which each is linked to a concept."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QWidget

from abbrev_core.project.concepts import deciding, vocabularies
from abbrev_core.project.concepts.deciding import Subject
from abbrev_core.project.concepts.links import Links, sense_slot
from abbrev_core.project.glossary import linking, names
from abbrev_core.project.glossary.examples import Example
from abbrev_core.project.glossary.link_table import SELECTIONS, LinkTable, in_words
from abbrev_core.project.glossary.linking import MOST_OFFERS, Offer, Place, Sense
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.slots import PROJECT
from abbrev_core.project.review.curation import Curation
from abbrev_core.records import NO_CONCEPT, Concept
from abbrev_core.vocabularies import Linker
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.concepts.offer_panel import OfferPanel
from abbrev_gui.glossary.example_list import ExampleList
from abbrev_gui.glossary.view import View, current, show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, card, column, frame, label, row
from abbrev_gui.widgets.table import LazyRows, Muted, Table

_LISTING, _LOADING, _PLACES = "Listing the senses", "Loading the vocabularies", "Finding places"
_COLUMNS = ("", "Short form", "Sense", "Docs", "Concept")


class ConceptsView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self.contents: LinkTable | None = None
        self.listed: list[Sense] = []
        self._places: Sequence[Place] = ()
        # Whether the keys concern the current place, and not the whole sense.
        self._is_at_place = False
        # The links as this view's last edit left them. They spare it a new listing.
        self._fresh_links: Links | None = None
        self._vocabularies: object = None
        self._to_merge: tuple[Sense, Sense] | None = None
        self._suggestion = cache(self._suggest)

        self.filter = QLineEdit(placeholderText="Filter the senses", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the senses")
        self.selection = QComboBox()
        self.selection.addItems([*SELECTIONS])
        self.selection.setAccessibleName("Which senses are listed")
        self.selection.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table = Table("Senses to link", _COLUMNS, wide=2)
        self.table.horizontalHeader().setMinimumSectionSize(10)
        self.table.horizontalHeader().setSectionResizeMode(4, QHeaderView.ResizeMode.Stretch)
        self._progress = ElidedLabel(role="muted")
        self._progress.setText("Reading…")
        self._problems = label("", "warning", wrap=True)
        self._problems.hide()
        self._merge_text = label("", wrap=True)
        merging = row(
            self._merge_text,
            keys.button("merge_twins", "Merge"),
            margins=(10, 6),
            grow=self._merge_text,
        )
        self._merge_prompt = frame("prompt", merging)
        self._merge_prompt.hide()
        self.offers, self.examples = OfferPanel(keys), ExampleList(session, keys, "Places")
        self._lay_out(keys)
        self._connect(keys)
        self._show_subject()

    def _lay_out(self, keys: Commands) -> None:
        top = row(self.filter, self.selection, grow=self.filter)
        screen = keys.button("accept_screen", "Accept the screen’s suggestions")
        bottom = row(self._progress, screen, grow=self._progress)
        left = card(top, self._problems, self.table, self._merge_prompt, bottom, grow=self.table)
        right = column(spacing=12)
        right.addWidget(self.offers, 7)
        right.addWidget(self.examples, 3)
        halves = row(spacing=12)
        halves.addWidget(left, 13)
        halves.addLayout(right, 7)
        self.setLayout(halves)
        self.setFocusProxy(self.table)

    def _connect(self, keys: Commands) -> None:
        self.filter.textChanged.connect(lambda _: self._list(None))
        self.selection.currentIndexChanged.connect(lambda _: self._list(None))
        self.table.selected.connect(lambda _: self._show_sense())
        self.examples.list.selectionModel().currentChanged.connect(lambda *_: self._show_place())
        self.offers.taken.connect(self._link)
        self.session.undone_or_redone.connect(self._go_to_step)
        for widget in (self.table, self.examples.list):
            widget.installEventFilter(self)
        numbered = {f"concept_{n + 1}": partial(self._take, n) for n in range(MOST_OFFERS)}
        keys.bind(
            self,
            {
                "accept": self._accept,
                **numbered,
                "no_concept": partial(self._link, NO_CONCEPT),
                "unlink": self._withdraw,
                "accept_screen": self._accept_screen,
                "search_concepts": self.offers.start_search,
                "places": self._switch_to_places,
                "merge_twins": self._merge,
                "selection": self._select_next,
                "renew": lambda: self._list(self.sense),
            },
        )

    @property
    def sense(self) -> Sense | None:
        return current(self.table, self.listed)

    def refresh(self) -> None:
        links, self._fresh_links = self._fresh_links, None
        if links is not None and self.contents:
            self.contents.links = links
            self._show_links()
        if links is None or self.session.jobs.is_running(_LISTING):
            self.read(_LISTING, lambda store, _: LinkTable.read(store), self._take_contents)
        if (version := vocabularies.version(self.session.store)) != self._vocabularies:
            self._vocabularies, self.offers.linker = version, None
            self.read(_LOADING, vocabularies.linker, lambda loaded: self._take_linker(*loaded))

    def start_search(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends_typing = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)
        if event.key() == Qt.Key.Key_Escape and self.offers.search.hasFocus():
            self._end_search()
        elif event.key() == Qt.Key.Key_Escape:
            if not self._is_at_place:
                self.filter.clear()
            self.table.setFocus()
        elif ends_typing and self.filter.hasFocus():
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._is_at_place = watched is self.examples.list
            self._show_subject()
        return False

    def _take_contents(self, contents: LinkTable) -> None:
        sense, self.contents = self.sense, contents
        self._list(sense)

    def _take_linker(self, linker: Linker, problems: list[str]) -> None:
        self.offers.linker = linker
        self._problems.setText("\n".join(problems))
        self._problems.setVisible(bool(problems))
        self._show_links()

    def _select_next(self) -> None:
        self.selection.setCurrentIndex((self.selection.currentIndex() + 1) % len(SELECTIONS))

    def _list(self, wanted: Sense | None) -> None:
        if not self.contents:
            return
        top, was_at = self.table.verticalScrollBar().value(), self.table.currentIndex().row()
        self.listed = self.contents.shown(self.selection.currentText(), self.filter.text())
        self._suggestion.cache_clear()
        found = (n for n, s in enumerate(self.listed) if wanted and wanted.spellings & s.spellings)
        rows = LazyRows(self.listed, self._cells)
        show_rows(self.table, rows, next(found, was_at) if wanted else 0)
        if wanted:
            self.table.doItemsLayout()
            self.table.verticalScrollBar().setValue(top)
            self.table.scrollTo(self.table.currentIndex())
        if not self.listed:
            self._show_sense()
        self._show_links()

    def _suggest(self, sense: Sense) -> Offer | None:
        if not (self.contents and (linker := self.offers.linker)):
            return None
        return linking.suggestion(self.session.store, linker, sense, self.contents.links)

    def _cells(self, sense: Sense) -> tuple[object, ...]:
        assert self.contents
        link, places = self.contents.link(sense), self.contents.about_places(sense)
        if link.concept:
            mark, words = "✓" if link.concept.id else "✕", in_words(link.concept)
        elif link.is_disputed:
            mark, words = "!", "In dispute"
        else:
            offer = self._suggestion(sense)
            mark, words = "", f"{in_words(offer.concept)}?" if offer else ""
        # First, where a long name cannot push it out of sight.
        words = f"({places}) {words}".strip() if places else words
        concept = words if link.votes else Muted(words)
        return mark, sense.short_form, sense.name, len(sense.documents), concept

    def _show_links(self) -> None:
        """The rows stay where they are."""
        if self.contents:
            self._suggestion.cache_clear()
            self._progress.setText(self.contents.progress)
            self.table.viewport().update()
            self._show_places(self._places)
        self._show_subject()

    def _show_sense(self) -> None:
        sense = self.sense
        self._offer_merge(sense)
        self._show_subject()
        if not (sense and self.contents):
            self.drop(_PLACES)
            self._show_places(())
            return
        if not (self._places and self._places[0].at.spelling in sense.spellings):
            self._show_places(())
        links = self.contents.links
        self.read(_PLACES, lambda s, _: linking.places_of(s, sense, links), self._take_places)

    def _take_places(self, places: Sequence[Place]) -> None:
        """The cursor stays on its place, though that may have moved to the top."""
        before = self._place
        self._show_places(places)
        number = next((n for n, each in enumerate(places) if before and each.at == before.at), 0)
        self.examples.list.setCurrentIndex(self.examples.list.model().index(number, 0))

    def _show_places(self, places: Sequence[Place]) -> None:
        def example(place: Place) -> Example:
            assert self.contents
            link = self.contents.links.at(place.at)
            own = in_words(link.concept) if link.concept else "in dispute"
            return place.example._replace(verdict=f"here: {own}") if link.votes else place.example

        self._places = places
        self.examples.show_examples(places, "Tab: link one" if places else "", example)

    @property
    def _place(self) -> Place | None:
        number = self.examples.list.currentIndex().row()
        return self._places[number] if 0 <= number < len(self._places) else None

    def _show_place(self) -> None:
        if self._is_at_place:
            self._show_subject()

    def _subject(self) -> Subject | None:
        if not (self.contents and self.sense):
            return None
        if self._is_at_place:
            return self._place and deciding.place(self.contents.links, self._place.at)
        return self.sense.subject(self.contents.links)

    def _show_subject(self) -> None:
        subject, sense, curation = self._subject(), self.sense, self.session.curation
        if not (subject and sense and self.contents):
            self.offers.allow(linking=False)
            has_none = self.contents and not self.contents.senses
            lack = "This project has no pair or decided use yet." if has_none else ""
            self.offers.show_offers("No sense is chosen", lack, ())
            return
        is_ruling = subject.needs_ruling and deciding.may_rule(curation)
        own = deciding.own_answers(curation, subject)
        self.offers.allow(linking=True, ruling=is_ruling, withdrawing=bool(own))
        others = "; ".join(
            each for each in sense.wordings if each.casefold() != sense.name.casefold()
        )
        about = f"Also spelled: {others}" if others else "All its pairs and uses follow."
        if self._is_at_place and self._place:
            about = f"Only this place in {self._place.example.id}. Tab goes back to the sense."
        linker, links = self.offers.linker or Linker(()), self.contents.links
        siblings = self.contents.siblings(sense)
        offers = linking.offers(self.session.store, linker, sense, subject.link, links, siblings)
        heading = "Here, " if self._is_at_place else ""
        self.offers.show_offers(
            f"{heading}{subject.short_form} = {subject.long_form}", about, offers
        )

    def _switch_to_places(self) -> None:
        self.offers.search.clear()
        goes_there = self._places and not self._is_at_place
        (self.examples.list if goes_there else self.table).setFocus()

    def _end_search(self) -> None:
        self.offers.search.clear()
        focus: QWidget = self.examples.list if self._is_at_place else self.table
        focus.setFocus()

    def _accept(self) -> None:
        if offer := self.offers.highlighted:
            self._link(offer.concept)

    def _take(self, number: int) -> None:
        if number < len(self.offers.shown):
            self._link(self.offers.shown[number].concept)

    def _write(self, change: Callable[[Curation], Notice], then: Callable[[Notice], Any]) -> None:
        def work(curation: Curation) -> Notice:
            notice = change(curation)
            self._fresh_links = Links(curation.store)
            return notice

        def finish(notice: Notice) -> None:
            # Still there if the view has been left meanwhile.
            self._fresh_links = None
            then(notice)

        self.session.write(work, finish)

    def _link(self, concept: Concept) -> None:
        if not ((subject := self._subject()) and (sense := self.sense)):
            return
        is_at_place = self._is_at_place
        self._end_search()

        def tell(notice: Notice) -> None:
            assert self.contents
            now = self._subject() if self.sense == sense else None
            where = " at this place" if is_at_place else ""
            if now and now.link.is_disputed:
                rule = "; choose again to rule" if deciding.may_rule(self.session.curation) else ""
                self.session.say(f"{sense.short_form}{where}: a colleague has another link{rule}")
                return
            id_ = f" ({concept.id})" if concept.id else ""
            self.session.say(f"{sense.short_form}{where}: {in_words(concept)}{id_}")
            if now and not is_at_place:
                self._go_on(self.table.currentIndex().row() + 1)
                self._offer_merge(sense, self.sense)

        self._write(lambda curation: deciding.link(curation, subject, concept), tell)

    def _go_on(self, start: int) -> None:
        """To the next row that still needs an answer. Past the screen's end, it turns the page."""
        assert self.contents
        for number in range(start, len(self.listed)):
            if not self.contents.link(self.listed[number]).concept:
                if number not in self._on_screen:
                    top = self.table.ScrollHint.PositionAtTop
                    self.table.scrollTo(self.table.model().index(number, 0), top)
                self.table.selectRow(number)
                return

    @property
    def _on_screen(self) -> range:
        """The rows that are wholly in sight."""
        cut = self.table.rowAt(self.table.viewport().height())
        return range(max(self.table.rowAt(0), 0), cut if cut >= 0 else len(self.listed))

    def _withdraw(self) -> None:
        subject = self._subject()
        if subject and deciding.own_answers(self.session.curation, subject):
            self._write(
                lambda curation: deciding.withdraw(curation, subject),
                lambda _: self.session.say(f"{subject.short_form}: the link is withdrawn"),
            )
            self._offer_merge()

    def _accept_screen(self) -> None:
        contents, on_screen = self.contents, self._on_screen
        if not contents or self._is_at_place:
            return
        first = max(self.table.currentIndex().row(), on_screen.start)
        accepted = [
            (sense.subject(contents.links), offer.concept)
            for sense in self.listed[first : on_screen.stop]
            if contents.is_open(sense) and (offer := self._suggestion(sense))
        ]
        if not accepted:
            self.session.say("The rest of this screen has no suggestion to accept")
            return

        def tell(notice: Notice) -> None:
            self.session.say(f"Linked {counted(len(accepted), 'sense')}")
            self._go_on(first)

        self._write(lambda curation: deciding.link_all(curation, accepted), tell)

    def _offer_merge(self, *senses: Sense | None) -> None:
        """For the first of these senses that has a twin. The commoner of the two would stay."""
        self._to_merge = None
        for sense in filter(None, senses):
            if self.contents and (twin := self.contents.twin(sense)):
                stays, goes = sorted((sense, twin), key=self.contents.siblings(sense).index)
                self._to_merge = stays, goes
                self._merge_text.setText(
                    f"{stays.short_form}: “{goes.name}” has the same concept as “{stays.name}”."
                )
                break
        self._merge_prompt.setVisible(bool(self._to_merge))

    def _merge(self) -> None:
        if not self._to_merge:
            return
        stays, goes = self._to_merge
        spellings = [*stays.wordings, goes.name, *goes.wordings]
        step, form = f"Merge {goes.name}", stays.short_form
        self._offer_merge()
        self.session.write(
            lambda curation: names.give_name(curation, step, form, spellings, stays.name),
            lambda _: self.session.say(f"{form}: “{goes.name}” is now “{stays.name}”"),
        )

    def _go_to_step(self, step: Notice) -> None:
        """Show the sense whose link an undo or a redo has changed."""
        changed = {
            slot._replace(owner=PROJECT) for slot in step.changes if slot.kind == "sense link"
        }
        for number, sense in enumerate(self.listed if changed and self.isVisible() else ()):
            if any(sense_slot(PROJECT, spelling) in changed for spelling in sense.spellings):
                self.table.selectRow(number)
                return
