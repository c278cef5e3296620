"""The keys of the Glossary page."""

from abbrev_gui.commands import Command

_PLACE = "Page/The glossary"

GLOSSARY_KEYS = (
    Command("senses", "Senses", "S", _PLACE),
    Command("inconsistencies", "Inconsistencies", "I", _PLACE),
    Command("dictionaries", "Dictionaries", "D", _PLACE),
    Command("find", "Find a short form or a meaning", "Ctrl+F", _PLACE),
    Command("every_layer", "With built-in, mined and dictionary entries", "B", _PLACE),
    Command("sort", "Sort by the next column", "T", _PLACE),
    Command("rename", "Rename the sense…", "R F2", _PLACE),
    Command("merge_sense", "Merge the sense into another…", "M", _PLACE),
    Command("reveal", "Show on the Review page", "O", _PLACE),
    Command("load", "Load a dictionary or a mined file…", "L", _PLACE),
    Command("mine_here", "Mine a literature…", "N", _PLACE),
    Command("lexicon", "Use the mined file for suggestions too, or stop", "U", _PLACE),
    Command("unload", "Remove the dictionary…", "Delete", _PLACE),
    Command("export_csv", "Export the glossary as CSV…", "E", _PLACE),
    Command("export_jsonl", "Export the glossary as JSONL…", "Shift+E", _PLACE),
)
