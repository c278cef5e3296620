"""The ranker's features, in the order of their columns. `features.py` computes them."""

from abbrev_core.extraction.candidates.layouts import LAYOUTS
from abbrev_core.extraction.kernels.tables import MEASURES

# The plain layout has no feature, so a layout that gold says little of is treated like it.
LAYOUT_FEATURES = tuple(f"layout_{layout.name}" for layout in LAYOUTS)[1:]
_DERIVED = """constant reversed fragments fills_bracket part_of_bracket glued_before glued_after
    cost_gap total_gap cost_per_letter initial_share flaws flaw_gap clean shorter_clean
    shorter_flaws longer_flaws known_pair known_long known_short known_rival known_aside known_first
    known_before known_previous_first known_previous_before known_last common_first common_previous
    common_short known_couple known_own_couple"""
DERIVED = (*LAYOUT_FEATURES, *_DERIVED.split())
FEATURES = (*(MEASURES.names or ()), *DERIVED)
