"""The commands of the review page."""

from abbrev_gui.commands import Command
from abbrev_gui.editor.keys import CANCEL, DECIDING, REMARKING, SHAPING, SHAPING_BY_SELECTION

_DECIDE, _ADD = "Pair/Deciding", "Pair/Adding"
_MOVE, _DOCUMENT, _REMARK = "Go/Moving", "Document/The document", "Document/Flags and notes"
_FIND, _PANELS = "Go/Finding", "View/Panels"

REVIEW_COMMANDS = (
    Command("sample", "Random sample and test set…", "", "Edit/Many"),
    Command("remove_queue", "Remove or restore all in this queue…", "", "Edit/Many"),
    *DECIDING,
    Command("accept_everywhere", "Decide in other documents too…", "O", _DECIDE),
    Command("reject_everywhere", "Reject in other documents too…", "Shift+O", _DECIDE),
    Command("type_meaning", "Type an acronym’s meaning…", "T", _DECIDE),
    Command("place_alone", "Decide this place alone", "Shift+D", _DECIDE),
    Command("history", "History of the pair…", "H", _DECIDE),
    *SHAPING,
    *SHAPING_BY_SELECTION,
    CANCEL,
    Command("new_pair", "Add a pair", "N", _ADD),
    Command("add_second", "Add as a second reading", "Shift+N", _ADD),
    Command("next_miss", "Next possible miss", "Tab", _ADD, repeats=True),
    Command("previous_miss", "Previous possible miss", "Shift+Tab Backtab", _ADD, repeats=True),
    Command("next_other", "Next bracket or acronym", "B", _ADD, repeats=True),
    Command("previous_other", "Previous bracket or acronym", "Shift+B", _ADD, repeats=True),
    Command("select_next", "Select the next word", "Ctrl+Right", _ADD, repeats=True),
    Command("select_previous", "Select the previous word", "Ctrl+Left", _ADD, repeats=True),
    Command("extend_right", "Select a word more, right", "Ctrl+Shift+Right", _ADD, repeats=True),
    Command("extend_left", "Select a word more, left", "Ctrl+Shift+Left", _ADD, repeats=True),
    Command("copy", "Copy the selection", "Ctrl+C", _ADD),
    Command("complete", "Complete, and go on", "Return Enter", _DOCUMENT),
    Command("reopen", "Reopen", "R", _DOCUMENT),
    Command("exclude", "Exclude or include…", "Ctrl+Shift+X", _DOCUMENT),
    Command("remove", "Remove or restore", "Ctrl+Delete", _DOCUMENT),
    Command("pubmed", "Open in PubMed", "P", _DOCUMENT),
    *REMARKING,
    Command("flag_document", "Flag the document", "Shift+M", _REMARK),
    Command("note_document", "Notes on the document…", "Shift+C", _REMARK),
    Command("next_item", "Next pair or acronym", "Down", _MOVE, repeats=True),
    Command("previous_item", "Previous pair or acronym", "Up", _MOVE, repeats=True),
    Command("next_place", "Next place of this pair", "D", _MOVE, repeats=True),
    Command("next_section", "Next section", "Ctrl+Down", _MOVE, repeats=True),
    Command("previous_section", "Previous section", "Ctrl+Up", _MOVE, repeats=True),
    Command("next_document", "Next document", "PgDown J", _MOVE, repeats=True),
    Command("previous_document", "Previous document", "PgUp K", _MOVE, repeats=True),
    Command("scroll_down", "Scroll down", "Space", _MOVE, repeats=True),
    Command("scroll_up", "Scroll up", "Shift+Space", _MOVE, repeats=True),
    Command("find", "Find in the document", "Ctrl+F", _FIND),
    Command("next_hit", "Next hit", "F3", _FIND, repeats=True),
    Command("previous_hit", "Previous hit", "Shift+F3", _FIND, repeats=True),
    Command("search", "Search all documents", "Ctrl+Shift+F", _FIND),
    Command("choose_queue", "Choose a queue", "Q", _FIND),
    Command("renew_queue", "Sort the queue afresh", "F5", _FIND),
    Command("fold_queue", "Hide or show the queue", "F6", _PANELS),
    Command("fold_alignment", "Hide or show the alignment", "F7", _PANELS),
    Command("fold_cards", "Hide or show the cards", "F8", _PANELS),
)
