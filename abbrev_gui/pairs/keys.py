"""The commands of the Pairs page."""

from abbrev_gui.commands import Command
from abbrev_gui.editor.keys import CANCEL, DECIDING, REMARKING, SHAPING

STEP_KEYS = range(1, 8)
_PLACE = "/On the Pairs page"

PAIRS_COMMANDS = (
    *DECIDING,
    Command("accept_screen", "Accept the rest of this screen", "Shift+A", _PLACE),
    Command("reject_screen", "Reject the rest of this screen", "Shift+X", _PLACE),
    *SHAPING,
    CANCEL,
    *REMARKING,
    Command("open", "Open the document", "O", _PLACE),
    Command("places", "To the places and back; Space ticks", "D", _PLACE),
    Command("stop", "Stop at this miss", "Shift+Return Shift+Enter", _PLACE),
    Command("judge_sample", "Judge the random sample, or a larger one", "Y", _PLACE),
    Command("sample_errors", "Look again at the sample’s rejected rows", "Shift+Y"),
    Command("hand_over", "Hand the spot check to a colleague…", "Ctrl+Shift+H"),
    Command("search", "Filter", "Ctrl+F"),
    Command("by_system", "Next filter by system", "I", _PLACE),
    Command("renew", "Sort the table afresh", "F5", _PLACE),
    Command("go_on", "Go on to the next step", "Return Enter", _PLACE),
    Command("step_1", "The first step; Alt+2 the second, and so on", "Alt+1", _PLACE),
    *(Command(f"step_{n}", f"Step {n}", f"Alt+{n}") for n in STEP_KEYS[1:]),
)
