"""Which action each command on the open document runs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_gui.editor import notes
from abbrev_gui.editor.keys import READING_KEYS
from abbrev_gui.review.actions import (
    acronyms,
    adding,
    correcting,
    deciding,
    pointing,
    remarking,
)
from abbrev_gui.session import Session

Handlers = dict[str, Callable[[], object]]


def handlers_for(state: ReviewState, session: Session, parent: QWidget) -> Handlers:
    handlers: Handlers = {
        "accept": partial(deciding.accept, state),
        "reject": partial(deciding.reject, state),
        "delete": partial(deciding.delete, state),
        "place_alone": partial(deciding.toggle_alone, state),
        "accept_everywhere": partial(deciding.show_elsewhere, state, session),
        "cannot_tell": partial(acronyms.cannot_tell, state),
        "mark_use": partial(acronyms.mark, state),
        "type_meaning": partial(acronyms.type_meaning, state, parent),
        "new_pair": partial(adding.new_pair, state),
        "add_second": partial(adding.new_pair, state, second=True),
        "next_place": partial(pointing.step_place, state),
        "copy": partial(pointing.copy, state),
        "reopen": partial(state.save, Curation.reopen),
        "show_colleagues": lambda: notes.show_colleagues(session, state.document),
        "history": partial(session.when_saved, partial(remarking.show_history, state, parent)),
        "exclude": partial(remarking.exclude, state, parent),
        "pubmed": partial(remarking.open_pubmed, state),
    }
    for name, command in state.editor.commands().items():
        run = correcting.move_edge if name.startswith(("edge", "nudge")) else correcting.reshape
        handlers[name] = partial(run, state, command)
    for suffix, whole in (("", False), ("_document", True)):
        handlers[f"flag{suffix}"] = partial(remarking.flag, state, whole=whole)
        handlers[f"note{suffix}"] = partial(remarking.note, state, parent, whole=whole)
    for side, order, way in (("left", "previous", -1), ("right", "next", 1)):
        handlers[f"extend_{side}"] = partial(pointing.extend_selection, state, way)
        handlers[f"select_{order}"] = partial(pointing.select_word, state, way)
        handlers[f"{order}_miss"] = partial(pointing.step_miss, state, way)
        handlers[f"{order}_other"] = partial(pointing.step_other, state, way)
        handlers[f"{order}_item"] = partial(pointing.step_item, state, way)
    handlers |= {f"reading_{n}": partial(deciding.take_reading, state, n) for n in READING_KEYS}
    return {name: partial(state.in_one_step, action) for name, action in handlers.items()}
