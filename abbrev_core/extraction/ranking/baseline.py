"""The paper's way of choosing a reading, which needs no labels."""

import numpy as np

from abbrev_core.extraction.alignment.aligner import Readings
from abbrev_core.extraction.ranking.network import site_starts, spread
from abbrev_core.extraction.tables.layouts import HAS_FRAGMENTS, IS_DOUBTFUL, IS_WHOLE

_INVALID = -6.0


def valid(readings: Readings, extended: bool) -> np.ndarray:
    """Equation 3, for readings that match every letter and begin with a match."""
    found = readings.measures
    leading = found["lead_words"] + found["lead_stop_words"] + found["lead_numbers"]
    # A locant belongs to its word although no letter stands for it.
    may_lead = (found["first_digit"] > 0) | (found["first_length"] == 1)
    may_lead &= (found["first_token_parts"] > 0) & (found["lead_tokens"] == 0)
    faults = found["after_locant"] + found["first_bracket"]
    # A small word comes first only if it gives a letter, as in "in vitro fertilization (IVF)".
    is_spelled = found["matched_stop_words"] > found["free_initials"] + found["spare_words"]
    faults += found["first_stop_word"] * ~(is_spelled & (found["words"] > 2))
    faults += found["holds_short"] + found["short_lower_run"] * (found["short_upper"] == 0) // 5
    faults += found["moved_part"] * found["tail_before"]
    if extended:
        # The "m" of "melting temperature (Tm)" is not the one inside "temperature".
        faults += found["subscript_before"] * (found["inner_adjacent"] == 0)
    # As in "maximum plasma concentration (Cmax)".
    may_lead |= (found["moved_part"] > 0) & (found["subscript_first"] > 1)
    unmatched = found["unmatched_upper"] + found["unmatched_lower"]
    return (
        (found["match_steps"] > found["gap_steps"])
        & (faults + unmatched == 0)
        & (((found["anchored"] > 0) & (leading == 0)) | may_lead)
        & (found["length"] > found["short_length"])
    )


def logits(readings: Readings, extended: bool) -> np.ndarray:
    """Positive for each site's most likely valid alignment, and negative for its other readings."""
    found, size = readings.measures, len(readings)
    candidate = readings.keys["window"]
    by_candidate = site_starts(candidate)
    by_site = site_starts(readings.windows["site"][candidate])
    is_valid = valid(readings, extended)
    layout = readings.windows["layout"][candidate]
    # A long form that shares words with another is taken only if they all have a part in it.
    is_valid &= ~HAS_FRAGMENTS[layout] | (found["skipped_words"] == 0)
    is_valid &= ~IS_DOUBTFUL[layout] & (readings.windows["reason"][candidate] == 0)
    is_valid |= IS_WHOLE[layout]
    cost = found["cost"].astype(float)

    # Viterbi over the whole window settles the start; the alignment proper settles the candidate.
    total = np.where(is_valid, cost + found["lead_cost"], 1e6) + 1e-7 * found["length"]
    behind = total - spread(np.minimum.reduceat(total, by_candidate), by_candidate, size)
    own = np.where(is_valid & (behind == 0), cost + 1e-3 * layout + 1e-7 * found["length"], 1e6)
    own = spread(np.minimum.reduceat(own, by_candidate), by_candidate, size)
    behind += own - spread(np.minimum.reduceat(own, by_site), by_site, size)

    sureness = np.clip(6.5 - cost / found["short_length"], 1.0, 3.5)
    ranked = np.where(behind == 0, sureness, np.maximum(-2 - behind, _INVALID + 1))
    misfit = np.where(found["aligned"] > 0, cost, 60 + 3 * np.abs(found["words"] - 2))
    return np.where(is_valid, ranked, _INVALID - misfit / 20 - 2 * found["first_stop_word"])
