"""Which action each command on the open document runs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from abbrev_gui.review.actions import (
    acronyms,
    acronyms_elsewhere,
    adding,
    correcting,
    deciding,
    pointing,
    remarking,
)
from abbrev_gui.review.keys import READING_KEYS
from abbrev_gui.review.state.desk import Desk

Handlers = dict[str, Callable[[], object]]


def _everywhere(desk: Desk, parent: QWidget, *, rejecting: bool) -> None:
    if desk.acronym:
        acronyms_elsewhere.decide(desk, parent, rejecting=rejecting)
    else:
        deciding.show_elsewhere(desk)


def handlers_for(desk: Desk, parent: QWidget) -> Handlers:
    handlers: Handlers = {
        "accept": partial(deciding.accept, desk),
        "reject": partial(deciding.reject, desk),
        "delete": partial(deciding.delete, desk),
        "place_alone": partial(deciding.toggle_alone, desk),
        "accept_everywhere": partial(_everywhere, desk, parent, rejecting=False),
        "reject_everywhere": partial(_everywhere, desk, parent, rejecting=True),
        "type_meaning": partial(acronyms.type_meaning, desk, parent),
        "new_pair": partial(adding.new_pair, desk),
        "add_second": partial(adding.new_pair, desk, second=True),
        "set_short": partial(correcting.set_form, desk, short=True),
        "set_long": partial(correcting.set_form, desk, short=False),
        "swap": partial(correcting.swap, desk),
        "add_fragment": partial(correcting.add_fragment, desk),
        "drop_fragment": partial(correcting.drop_fragment, desk),
        "next_place": partial(pointing.step_place, desk),
        "copy": partial(pointing.copy, desk),
        "reopen": lambda: desk.save(lambda: desk.curation.reopen(desk.sheet)),
        "show_colleagues": partial(remarking.show_colleagues, desk),
        "history": partial(remarking.show_history, desk, parent),
        "exclude": partial(remarking.exclude, desk, parent),
        "pubmed": partial(remarking.open_pubmed, desk),
    }
    for suffix, whole in (("", False), ("_document", True)):
        handlers[f"flag{suffix}"] = partial(remarking.flag, desk, whole=whole)
        handlers[f"note{suffix}"] = partial(remarking.note, desk, parent, whole=whole)
    for side, order, way in (("left", "previous", -1), ("right", "next", 1)):
        handlers[f"edge_{side}"] = partial(correcting.move_edge, desk, way, by_word=True)
        handlers[f"nudge_{side}"] = partial(correcting.move_edge, desk, way, by_word=False)
        handlers[f"extend_{side}"] = partial(pointing.extend_selection, desk, way)
        handlers[f"select_{order}"] = partial(pointing.select_word, desk, way)
        handlers[f"{order}_edge"] = partial(correcting.step_edge, desk, way)
        handlers[f"{order}_miss"] = partial(pointing.step_miss, desk, way)
        handlers[f"{order}_other"] = partial(pointing.step_other, desk, way)
        handlers[f"{order}_item"] = partial(pointing.step_item, desk, way)
    handlers |= {f"reading_{n}": partial(deciding.take_reading, desk, n) for n in READING_KEYS}
    return {name: partial(desk.in_one_step, action) for name, action in handlers.items()}
