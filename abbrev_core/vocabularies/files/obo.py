"""Ontologies in the OBO format."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from abbrev_core.formats.streams.source import Source
from abbrev_core.vocabularies.curies import as_curie, prefix_from_file
from abbrev_core.vocabularies.vocabulary import Term

_WANTED = re.compile(r"\[|(id|name|is_obsolete):")
_SYNONYM = re.compile(r'(?:exact_|related_)?(synonym:\s*"(?:[^"\\]|\\.)*"?)\s*(\w*)')


def terms(source: Source) -> Iterator[Term]:
    """Without those that are obsolete, or only referred to and so without a name."""
    import fastobo

    source.taken_for = "an OBO file"
    text = "".join(f"{_needed(line.strip())}\n" for _, line in source.lines())
    own_prefix = prefix_from_file(Path(source.name))
    try:
        for frame in fastobo.iter(io.BytesIO(text.encode()), threads=1):
            name, synonyms, is_obsolete = "", [], False
            for clause in frame if isinstance(frame, fastobo.term.TermFrame) else ():
                if isinstance(clause, fastobo.term.NameClause):
                    name = clause.name.strip()
                elif isinstance(clause, fastobo.term.SynonymClause):
                    synonyms.append(clause.synonym.desc)
                elif isinstance(clause, fastobo.term.IsObsoleteClause):
                    is_obsolete = clause.obsolete
            if name and not is_obsolete and (id := as_curie(str(frame.id), own_prefix)):
                yield Term(id, name, tuple(synonyms))
    except SyntaxError as error:
        raise source.error(f"line {error.lineno}: malformed OBO: {error.msg}") from None


def _needed(line: str) -> str:
    """The library refuses a whole file for a slip in a clause that is of no use here.

    So those become empty lines, as do broader and narrower synonyms, which name other things.
    """
    if synonym := _SYNONYM.match(line):
        return "" if synonym[2] in ("BROAD", "NARROW") else f"{synonym[1]} EXACT []"
    if line.startswith("name:"):
        # Chemists' names have braces, which would open a list of qualifiers.
        return re.sub(r"(?<!\\)\{(?![\w:]+=\")", r"\\{", line)
    return line if _WANTED.match(line) else ""
