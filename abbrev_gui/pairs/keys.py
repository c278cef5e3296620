"""The commands of the Pairs page. Where the review page has the same one, so has it the key."""

from abbrev_gui.commands import Command

READING_KEYS = range(1, 10)
STEP_KEYS = range(1, 7)
_PLACE = "/On the Pairs page"

PAIRS_COMMANDS = (
    Command("accept", "Accept", "A", _PLACE),
    Command("reject", "Reject, or dismiss a miss", "X", _PLACE),
    Command("withdraw", "Withdraw the decision", "Delete Backspace", _PLACE),
    Command("accept_screen", "Accept the rest of this screen", "Shift+A", _PLACE),
    Command("reject_screen", "Reject the rest of this screen", "Shift+X", _PLACE),
    *(Command(f"reading_{n}", f"Take reading {n}", str(n)) for n in READING_KEYS),
    Command("edge_left", "Edge a word left", "Left", repeats=True),
    Command("edge_right", "Edge a word right", "Right", repeats=True),
    Command("nudge_left", "Edge a character left", "Shift+Left", repeats=True),
    Command("nudge_right", "Edge a character right", "Shift+Right", repeats=True),
    Command("next_edge", "Next edge", "E"),
    Command("previous_edge", "Previous edge", "Shift+E"),
    Command("swap", "Swap the two forms", "W"),
    Command("cancel", "Put the edges back, or clear the filter", "Escape"),
    Command("open", "Open the document", "O", _PLACE),
    Command("places", "To the places and back; Space ticks", "Tab", _PLACE),
    Command("stop", "Stop at this miss", "S", _PLACE),
    Command("search", "Filter", "Ctrl+F"),
    Command("renew", "Sort the table afresh", "F5", _PLACE),
    Command("go_on", "Go on to the next step", "Return Enter", _PLACE),
    Command("step_1", "The first step; Alt+2 the second, and so on", "Alt+1", _PLACE),
    *(Command(f"step_{n}", f"Step {n}", f"Alt+{n}") for n in STEP_KEYS[1:]),
)
