"""The keys of the Team page."""

from abbrev_gui.commands import Command

VERSION_KEYS = range(1, 10)
_PLACE = "Page/Adjudicating"

VIEWS = (
    Command("curators", "Curators", "Alt+1", "Page/Team"),
    Command("agreement", "Agreement", "Alt+2", "Page/Team"),
)
ADJUDICATING = (
    *(Command(f"take_{n}", "Take this version", str(n), _PLACE * (n <= 2)) for n in VERSION_KEYS),
    Command("neither", "No pair here, or not an acronym", "X", _PLACE),
    Command("third", "Enter another version…", "N", _PLACE),
    Command("note", "Write a note", "C", _PLACE),
    Command("reopen", "Open the disagreement again", "R Delete Backspace", _PLACE),
    Command("reveal", "Show on the Review page", "O", _PLACE),
)
