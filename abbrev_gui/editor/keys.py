"""The commands that are the same wherever a pair is edited."""

from abbrev_gui.commands import Command

READING_KEYS = range(1, 10)
_DECIDE, _CORRECT, _REMARK = "Pair/Deciding", "Pair/Correcting", "Document/Flags and notes"

ACCEPT = Command("accept", "Accept", "A", _DECIDE)
CANCEL = Command("cancel", "Put the edges back, or cancel", "Escape", _CORRECT)
DECIDING = (
    ACCEPT,
    Command("reject", "Reject", "X", _DECIDE),
    Command("delete", "Withdraw the decision", "Delete Backspace", _DECIDE),
    *(Command(f"reading_{n}", f"Take reading {n}", str(n)) for n in READING_KEYS),
)
SHAPING = (
    Command("edge_left", "Edge a word left", "Left", _CORRECT, repeats=True),
    Command("edge_right", "Edge a word right", "Right", _CORRECT, repeats=True),
    Command("nudge_left", "Edge a character left", "Shift+Left", _CORRECT, repeats=True),
    Command("nudge_right", "Edge a character right", "Shift+Right", _CORRECT, repeats=True),
    Command("next_edge", "Next edge", "E", _CORRECT),
    Command("previous_edge", "Previous edge", "Shift+E", _CORRECT),
    Command("swap", "Swap the two forms", "W", _CORRECT),
    Command("add_fragment", "Add a fragment", "F", _CORRECT),
    Command("drop_fragment", "Drop a fragment", "Shift+F", _CORRECT),
)
# For where the text can be selected.
SHAPING_BY_SELECTION = (
    Command("set_short", "Selection is the short form", "S", _CORRECT),
    Command("set_long", "Selection is the long form", "L", _CORRECT),
)
REMARKING = (
    Command("flag", "Flag the pair", "M", _REMARK),
    Command("note", "Notes on the pair…", "C", _REMARK),
    Command("show_colleagues", "Show colleagues’ decisions and notes", "V", _REMARK),
)
