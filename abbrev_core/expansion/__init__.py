"""Identifying acronyms, and expanding them from their text or from a glossary."""

from abbrev_core.expansion.acronyms.finder import acronym_spans
from abbrev_core.expansion.expander import Candidate, Expanded, Expander, Undefined, warm_up

__all__ = ["Candidate", "Expanded", "Expander", "Undefined", "acronym_spans", "warm_up"]
