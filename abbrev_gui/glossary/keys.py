"""The keys of the Glossary page."""

from abbrev_gui.commands import Command

_PLACE = "Page/The glossary"
_LINKING = "/Linking senses to concepts"

GLOSSARY_KEYS = (
    Command("senses", "Senses", "S", _PLACE),
    Command("concepts", "Concepts", "C", _PLACE),
    Command("inconsistencies", "Inconsistencies", "I", _PLACE),
    Command("dictionaries", "Dictionaries", "D", _PLACE),
    Command("vocabularies", "Vocabularies", "V", _PLACE),
    Command("find", "Find a short form or a meaning", "Ctrl+F", _PLACE),
    Command("every_layer", "With built-in, mined and dictionary entries", "B", _PLACE),
    Command("sort", "Sort by the next column", "T", _PLACE),
    Command("rename", "Rename the sense…", "R F2", _PLACE),
    Command("merge_sense", "Merge the sense into another…", "M", _PLACE),
    Command("reveal", "Show on the Review page", "O", _PLACE),
    Command("load", "Load a dictionary, a mined file or a vocabulary…", "L", _PLACE),
    Command("mine_here", "Mine a literature…", "N", _PLACE),
    Command("lexicon", "Use the mined file for suggestions too, or stop", "U", _PLACE),
    Command("unload", "Remove the dictionary…", "Delete", _PLACE),
    Command("export_csv", "Export the glossary as CSV…", "E", _PLACE),
    Command("export_jsonl", "Export the glossary as JSONL…", "Shift+E", _PLACE),
    Command("accept", "Accept the highlighted concept", "A", _LINKING),
    Command("concept_1", "Take the first concept; 2 the second, and so on", "1", _LINKING),
    *(Command(f"concept_{n}", f"Take concept {n}", str(n)) for n in range(2, 6)),
    Command("no_concept", "No concept fits", "X", _LINKING),
    Command("unlink", "Withdraw the link", "Delete Backspace", _LINKING),
    Command(
        "accept_screen", "Accept the suggestions on the rest of this screen", "Shift+A", _LINKING
    ),
    Command("search_concepts", "Search the vocabularies", "F /", _LINKING),
    Command("places", "To the places, to link one alone, and back", "Tab", _LINKING),
    Command("merge_twins", "Merge two senses that have one concept", "M", _LINKING),
    Command("selection", "List other senses, such as those in dispute", "Q", _LINKING),
    Command("renew", "List the senses afresh", "F5", _LINKING),
    Command("use_vocabulary", "Use the vocabulary, or stop", "Space", _LINKING),
    Command("remove_vocabulary", "Remove the vocabulary…", "Delete", _LINKING),
)
