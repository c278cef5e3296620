"""A project's glossary: its own senses, its dictionaries, and the names that curators chose."""

from abbrev_core.expansion import warm_up
from abbrev_core.project.glossary.expanding import expander

__all__ = ["expander", "warm_up"]
