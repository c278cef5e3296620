"""Identifying acronyms, and expanding them from their text or from a glossary."""

from abbrev_core.expansion.acronyms.finder import acronym_spans
from abbrev_core.expansion.choosing.examples import Reranker, Use
from abbrev_core.expansion.expander import Expanded, Expander, Undefined, warm_up

__all__ = ["Expanded", "Expander", "Reranker", "Undefined", "Use", "acronym_spans", "warm_up"]
