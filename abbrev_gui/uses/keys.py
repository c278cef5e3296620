"""The commands of the Uses page. Where the Pairs page has the same one, so has it the key."""

from abbrev_gui.commands import Command

SENSE_KEYS = range(1, 10)
_PLACE = "/On the Uses page"

USES_COMMANDS = (
    Command("accept", "Accept the sense shown", "A", _PLACE),
    Command("accept_group", "Accept this group, as far as it is on screen", "Shift+A", _PLACE),
    Command("sense_1", "Take sense 1; 2 the second, and so on", "1", _PLACE),
    *(Command(f"sense_{n}", f"Take sense {n}", str(n)) for n in SENSE_KEYS[1:]),
    Command("type_sense", "Type a sense…", "T", _PLACE),
    Command("cannot_tell", "Cannot tell", "0", _PLACE),
    Command("reject", "No acronym", "X", _PLACE),
    Command("reject_group", "No acronym, for this group on screen", "Shift+X", _PLACE),
    Command("delete", "Withdraw the answer", "Delete Backspace", _PLACE),
    Command("open", "Open the document", "O", _PLACE),
    Command("places", "To the document’s other uses and back", "D", _PLACE),
    Command("next_form", "Next short form", "J", _PLACE, repeats=True),
    Command("previous_form", "Previous short form", "K", _PLACE, repeats=True),
    Command("limit", "Limit the work…", "L", _PLACE),
    Command("search", "Filter", "Ctrl+F"),
    Command("cancel", "Clear the filter", "Escape"),
    Command("renew", "Sort the table afresh", "F5", _PLACE),
    Command("finish", "Finish the documents with nothing open", "Return Enter", _PLACE),
)
