"""Abbreviation extraction and curation, without a screen.

The names in `__all__` are the public interface. Submodules may change between releases.
"""

from typing import TYPE_CHECKING, Any

from abbrev_core.errors import AbbrevError
from abbrev_core.records import Concept, Document, Mention, Pair, Step

if TYPE_CHECKING:
    from abbrev_core.api import Expander, Extractor, Project, read

__all__ = [
    "AbbrevError",
    "Concept",
    "Document",
    "Expander",
    "Extractor",
    "Mention",
    "Pair",
    "Project",
    "Step",
    "read",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the window need not wait for numpy to start.
    if name in __all__:
        from abbrev_core import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
