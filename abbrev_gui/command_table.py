"""The pages, and every command in the main window's menus."""

from abbrev_gui.commands import Command
from abbrev_gui.review.keys import REVIEW_COMMANDS

PAGES = {
    "Review": "abbrev_gui.review.page:ReviewPage",
    "Pairs": "abbrev_gui.pairs.page:PairsPage",
    "Uses": "abbrev_gui.uses.page:UsesPage",
    "Glossary": "abbrev_gui.glossary.page:GlossaryPage",
    "Model": "abbrev_gui.model.page:ModelPage",
    "Team": "abbrev_gui.team.page:TeamPage",
    "Progress": "abbrev_gui.progress.page:ProgressPage",
}
_NUMBERED = [page for page in PAGES if page != "Uses"]
PAGE_KEYS = {"Uses": "Ctrl+U"} | {page: f"Ctrl+{n}" for n, page in enumerate(_NUMBERED, 1)}


def _opens(name: str, label: str, keys: str, place: str, package: str) -> Command:
    return Command(name, label, keys, place, function=f"abbrev_gui.{package}:{name}")


_PROJECT, _IN_AND_OUT = "File/Project", "File/In and out"

COMMANDS = (
    Command("new_project", "New project…", "Ctrl+N", _PROJECT),
    Command("open_project", "Open project…", "Ctrl+O", _PROJECT),
    Command("close_project", "Close project", "Ctrl+W", _PROJECT),
    Command("save_copy", "Save a copy…", "Ctrl+Shift+S", _PROJECT),
    Command("reopen_project", "Open the project again"),
    Command("restore", "Restore a backup…", "", _PROJECT),
    _opens("import_files", "Import files…", "Ctrl+I", _IN_AND_OUT, "transfer.commands"),
    _opens("import_folder", "Import a folder…", "", _IN_AND_OUT, "transfer.commands"),
    _opens("paste_text", "Paste text…", "Ctrl+Shift+V", _IN_AND_OUT, "transfer.commands"),
    _opens("fetch", "Fetch from PubMed…", "Ctrl+Shift+P", _IN_AND_OUT, "transfer.commands"),
    _opens("export", "Export…", "Ctrl+E", _IN_AND_OUT, "transfer.commands"),
    _opens("mine", "Mine a literature…", "", _IN_AND_OUT, "glossary.mine_dialog"),
    _opens("assign", "Assign to curators…", "", "File/Team", "team.commands"),
    _opens("merge", "Merge curators’ files…", "", "File/Team", "team.commands"),
    _opens("practise", "Make a practice file…", "", "File/Team", "team.commands"),
    _opens("release", "Release a data set…", "", "File/Team", "team.commands"),
    _opens("rebuild", "Rebuild a released data set…", "", "File/Team", "team.commands"),
    Command("quit", "Quit", "Ctrl+Q", "File/Leaving"),
    Command("undo", "Undo", "Ctrl+Z", "Edit/Project"),
    Command("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", "Edit/Project"),
    _opens("retrain", "Retrain the model", "Ctrl+R", "Edit/Learning", "model.commands"),
    _opens("change_curator", "Curator’s name…", "", "Edit/Curator", "shell.curator"),
    *REVIEW_COMMANDS,
    _opens(
        "list_abbreviations",
        "List of abbreviations…",
        "Ctrl+L",
        "Document/The document",
        "listing.dialog",
    ),
    *(Command(page, page, PAGE_KEYS[page], "Go/Pages") for page in PAGES),
    Command("zoom_in", "Larger text", "Ctrl+= Ctrl++", "View/Text", repeats=True),
    Command("zoom_out", "Smaller text", "Ctrl+-", "View/Text", repeats=True),
    Command("zoom_reset", "Normal text", "Ctrl+0", "View/Text"),
    Command("preferences", "Preferences…", "Ctrl+,", "Edit/Project"),
    Command("manual", "Manual", "Shift+F1", "Help/Help"),
    Command("guidelines", "Guidelines", "G", "Help/Help"),
    Command("keys", "Keys", "F1 ?", "Help/Help"),
    Command("licences", "Licences", "", "Help/Help"),
    Command("about", "About", "", "Help/Help"),
)
