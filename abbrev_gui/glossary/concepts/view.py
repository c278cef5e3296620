"""Linking senses to concepts: the table of senses, what is offered for one, and its places."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from abbrev_core.project.concepts import deciding, vocabularies
from abbrev_core.project.concepts.deciding import Subject
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import linking, names
from abbrev_core.project.glossary.examples import Example
from abbrev_core.project.glossary.link_table import LinkTable, in_words
from abbrev_core.project.glossary.linking import MOST_OFFERS, LinkedPlace
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.records import NO_CONCEPT, Concept, fold
from abbrev_core.vocabularies import Linker
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.concepts.offer_panel import OfferPanel
from abbrev_gui.glossary.concepts.sense_table import SenseTable
from abbrev_gui.glossary.example_list import ExampleList
from abbrev_gui.glossary.view import View
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import column, row

_LISTING, _LOADING, _PLACES = "Listing the senses", "Loading the vocabularies", "Finding places"


class ConceptsView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._places: Sequence[LinkedPlace] = ()
        # Whether the keys concern the current place, and not the whole sense.
        self._is_at_place = False
        # The links as this view's last edit left them. They spare it a new listing.
        self._fresh_links: Links | None = None
        self._vocabularies: object = None

        self.senses, self.offers = SenseTable(session.store, keys), OfferPanel(keys)
        self.examples = ExampleList(session, keys, "Places")
        right = column(spacing=12)
        right.addWidget(self.offers, 7)
        right.addWidget(self.examples, 3)
        halves = row(spacing=12)
        halves.addWidget(self.senses, 13)
        halves.addLayout(right, 7)
        self.setLayout(halves)
        self.setFocusProxy(self.senses.table)

        self.senses.moved.connect(self._show_sense)
        self.examples.list.selectionModel().currentChanged.connect(lambda *_: self._show_place())
        self.offers.taken.connect(self._link)
        session.undone_or_redone.connect(self.senses.go_to_step)
        for widget in (self.senses.table, self.examples.list):
            widget.installEventFilter(self)
        keys.bind(
            self,
            {
                "accept": self._accept,
                **{f"concept_{n + 1}": partial(self._take, n) for n in range(MOST_OFFERS)},
                "no_concept": partial(self._link, NO_CONCEPT),
                "unlink": self._withdraw,
                "accept_screen": self._accept_screen,
                "search_concepts": self.offers.start_search,
                "places": self._switch_to_places,
                "merge_twins": self._merge,
                "selection": self.senses.select_others,
                "renew": lambda: self.senses.renew(self.senses.sense),
            },
        )
        self._show_subject()

    def refresh(self) -> None:
        links, self._fresh_links = self._fresh_links, None
        if links is not None:
            self._take_contents(self.senses.contents.with_links(links), same_rows=True)
        if links is None or self.session.jobs.is_running(_LISTING):
            self.read(_LISTING, lambda store, _: LinkTable.read(store), self._take_contents)
        if (version := vocabularies.version(self.session.store)) != self._vocabularies:
            self._vocabularies = version
            self._take_linker(None, [])
            self.read(_LOADING, vocabularies.linker, lambda loaded: self._take_linker(*loaded))

    def start_search(self) -> None:
        self.senses.filter.setFocus()
        self.senses.filter.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.offers.search.hasFocus():
            self._end_search()
        else:
            self.senses.table.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._is_at_place = watched is self.examples.list
            self._show_subject()
        return False

    @property
    def _links(self) -> Links:
        return self.senses.contents.links

    def _take_contents(self, contents: LinkTable, *, same_rows: bool = False) -> None:
        self.senses.contents = contents
        if not same_rows:
            self.senses.renew(self.senses.sense)
        self.senses.repaint_rows()
        self._show_places(self._places)
        self._show_subject()
        self.read("Counting links", lambda _, p: contents.tally(p), self.senses.tally.setText)

    def _take_linker(self, linker: Linker | None, problems: list[str]) -> None:
        self.senses.linker = self.offers.linker = linker
        self.senses.show_problems(problems)
        self.senses.repaint_rows()
        self._show_subject()

    def _show_sense(self) -> None:
        sense, links = self.senses.sense, self._links
        if not (sense and self._places and self._places[0].at.spelling in sense.spellings):
            self._show_places(())
        self._show_subject()
        if sense:
            self.read(_PLACES, lambda s, _: linking.places_of(s, sense, links), self._take_places)
        else:
            self.drop(_PLACES)

    def _take_places(self, places: Sequence[LinkedPlace]) -> None:
        """The cursor stays on its place, though that may have moved to the top."""
        before = self._place
        self._show_places(places)
        number = next((n for n, each in enumerate(places) if before and each.at == before.at), 0)
        self.examples.list.setCurrentIndex(self.examples.list.model().index(number, 0))
        self._show_place()

    def _show_places(self, places: Sequence[LinkedPlace]) -> None:
        def example(place: LinkedPlace) -> Example:
            link = self._links.at(place.at)
            own = in_words(link.concept) if link.concept else "in dispute"
            return place.example._replace(verdict=f"here: {own}") if link.votes else place.example

        self._places = places
        self.examples.show_examples(places, "Tab: link one" if places else "", example)

    @property
    def _place(self) -> LinkedPlace | None:
        number = self.examples.list.currentIndex().row()
        return self._places[number] if 0 <= number < len(self._places) else None

    def _show_place(self) -> None:
        if self._is_at_place:
            self._show_subject()

    def _subject(self) -> Subject | None:
        if self._is_at_place:
            return deciding.place(self._links, self._place.at) if self._place else None
        return self.senses.sense.subject(self._links) if self.senses.sense else None

    def _show_subject(self) -> None:
        subject, sense, curation = self._subject(), self.senses.sense, self.session.curation
        if not (subject and sense):
            self.offers.allow(linking=False)
            self.offers.show_offers("No sense is chosen", "Senses come from pairs and uses.", ())
            return
        is_ruling = subject.needs_ruling and deciding.may_rule(curation)
        own = deciding.own_answers(curation, subject)
        self.offers.allow(linking=True, ruling=is_ruling, withdrawing=bool(own))
        title = f"{subject.short_form} = {subject.long_form}"
        others = "; ".join(each for each in sense.wordings if fold(each) != fold(sense.name))
        about = f"Also spelled: {others}" if others else "All its pairs and uses follow."
        if self._is_at_place and self._place:
            title = f"Here, {title}"
            about = f"Only this place in {self._place.example.id}. Tab goes back to the sense."
        linker, siblings = self.offers.linker or Linker(()), self.senses.contents.siblings(sense)
        offers = linking.offers(
            self.session.store, linker, sense, subject.link, self._links, siblings
        )
        self.offers.show_offers(title, about, offers)

    def _switch_to_places(self) -> None:
        self.offers.search.clear()
        goes_there = self._places and not self._is_at_place
        (self.examples.list if goes_there else self.senses.table).setFocus()

    def _end_search(self) -> None:
        self.offers.search.clear()
        focus: QWidget = self.examples.list if self._is_at_place else self.senses.table
        focus.setFocus()

    def _accept(self) -> None:
        if offer := self.offers.highlighted:
            self._link(offer.concept)

    def _take(self, number: int) -> None:
        if number < len(self.offers.shown):
            self._link(self.offers.shown[number].concept)

    def _write(self, change: Callable[[Curation], Notice], then: Callable[[], object]) -> None:
        def work(curation: Curation) -> Notice:
            notice = change(curation)
            self._fresh_links = (self._fresh_links or self._links).after(
                notice.changes, curation.curator.name
            )
            return notice

        def finish(notice: Notice) -> None:
            # Still there if the view has been left meanwhile.
            self._fresh_links = None
            then()

        self.session.write(work, finish)

    def _link(self, concept: Concept) -> None:
        if not ((subject := self._subject()) and (sense := self.senses.sense)):
            return
        is_at_place = self._is_at_place
        what = f"{subject.short_form} at this place" if is_at_place else subject.short_form
        self._end_search()

        def tell() -> None:
            now = self._subject() if self.senses.sense == sense else None
            if now and now.link.is_disputed:
                rule = "; choose again to rule" if deciding.may_rule(self.session.curation) else ""
                self.session.say(f"{what}: a colleague has another link{rule}")
                return
            id_ = f" ({concept.id})" if concept.id else ""
            self.session.say(f"{what}: {in_words(concept)}{id_}")
            if now and not is_at_place:
                self.senses.go_on(self.senses.number + 1, to_dispute=subject.link.is_disputed)
                self.senses.offer_merge(sense, self.senses.sense)

        self._write(lambda curation: deciding.link(curation, subject, concept), tell)

    def _withdraw(self) -> None:
        subject = self._subject()
        if subject and deciding.own_answers(self.session.curation, subject):
            self._write(
                lambda curation: deciding.withdraw(curation, subject),
                lambda: self.session.say(f"{subject.short_form}: the link is withdrawn"),
            )

    def _accept_screen(self) -> None:
        if self._is_at_place:
            return
        senses = self.senses
        first = max(senses.number, senses.on_screen.start)
        accepted = [
            (sense.subject(self._links), offer.concept)
            for sense in senses.listed[first : senses.on_screen.stop]
            if senses.contents.is_open(sense) and (offer := senses.suggestion(sense))
        ]

        def tell() -> None:
            self.session.say(f"Linked {counted(len(accepted), 'sense')}")
            senses.go_on(first)

        if accepted:
            self._write(lambda curation: deciding.link_all(curation, accepted), tell)
        else:
            self.session.say("The rest of this screen has no suggestion to accept")

    def _merge(self) -> None:
        if not self.senses.to_merge:
            return
        stays, goes = self.senses.to_merge
        spellings = [*stays.wordings, goes.name, *goes.wordings]
        step, form = f"Merge {goes.name}", stays.short_form
        self.senses.offer_merge()
        self.session.write(
            lambda curation: names.give_name(curation, step, form, spellings, stays.name),
            lambda _: self.session.say(f"{form}: “{goes.name}” is now “{stays.name}”"),
        )
