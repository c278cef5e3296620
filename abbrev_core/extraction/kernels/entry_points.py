"""The kernels that Python calls. Importing this loads numba."""

from abbrev_core.extraction.kernels.brackets import find_brackets, propose
from abbrev_core.extraction.kernels.comparing import compare_readings, look_up_readings
from abbrev_core.extraction.kernels.measures import measure_alignments
from abbrev_core.extraction.kernels.paths import best_paths, expected_counts
from abbrev_core.extraction.kernels.phrases import find_phrases
from abbrev_core.extraction.kernels.scoring import score
from abbrev_core.extraction.kernels.surface import measure_surface
from abbrev_core.extraction.kernels.windows import find_starts
from abbrev_core.extraction.kernels.word_parts import find_part_slots
from abbrev_core.extraction.kernels.words import hash_strings, look_up

__all__ = [
    "best_paths",
    "compare_readings",
    "expected_counts",
    "find_brackets",
    "find_part_slots",
    "find_phrases",
    "find_starts",
    "hash_strings",
    "look_up",
    "look_up_readings",
    "measure_alignments",
    "measure_surface",
    "propose",
    "score",
]
