"""The evidence that the ranker weighs for each reading, beyond what the kernels measure."""

import numpy as np

from abbrev_core.extraction.alignment.aligner import Readings
from abbrev_core.extraction.candidates import layouts as c
from abbrev_core.extraction.candidates.characters import DIGIT, SPACE
from abbrev_core.extraction.ranking.feature_names import DERIVED, LAYOUT_FEATURES
from abbrev_core.extraction.ranking.lexicon import KnownPairs, Lexicon, joint_hash
from abbrev_core.extraction.ranking.network import site_starts, spread

Columns = dict[str, np.ndarray]
_NO_ALIGNMENT_COST = 80
_NO_ALIGNMENT_FLAWS = 8
_LAYOUT_HAS = {
    feature: np.array([feature[7:] in (layout.name, layout.like) for layout in c.LAYOUTS])
    for feature in LAYOUT_FEATURES
}


class Features:
    def __init__(self, lexicon: Lexicon, known_pairs: KnownPairs | None = None) -> None:
        self._lexicon, self._known_pairs = lexicon, known_pairs

    def of(self, readings: Readings) -> np.ndarray:
        """The network's inputs, a row for each reading."""
        return np.sqrt(np.hstack([readings.matrix, self.derived(readings)]))

    def derived(self, readings: Readings) -> np.ndarray:
        windows = readings.keys["window"]
        by_site = site_starts(readings.windows["site"][windows])
        by_window = site_starts(windows)
        columns = _setting(readings, windows) | _rivalry(readings, by_site, by_window)
        columns |= self._familiarity(readings, by_site, by_window)
        matrix = np.empty((len(DERIVED), len(readings)), np.float32)
        for row, name in zip(matrix, DERIVED, strict=True):
            row[:] = columns[name]
        return np.ascontiguousarray(matrix.T)

    def _familiarity(
        self, readings: Readings, by_site: np.ndarray, by_window: np.ndarray
    ) -> Columns:
        keys, index = readings.keys, self._lexicon.index
        [pair] = index.pairs[joint_hash(keys["short_hash"], keys["long_hash"])]
        short = index.shorts[keys["short_hash"]]
        first, previous = index.words[keys["first_hash"]], index.words[keys["before_hash"]]
        [couple] = index.couples[joint_hash(keys["before_hash"], keys["first_hash"])]
        [long] = index.longs[keys["long_hash"]]
        if self._known_pairs:
            shorts = readings.batch.short_forms(readings.windows)
            library = Lexicon.of_pairs(self._known_pairs(shorts)).index
            [known] = library.pairs[joint_hash(keys["short_hash"], keys["long_hash"])]
            pair = np.maximum(pair, known)
            long = np.maximum(long, library.longs[keys["long_hash"]][0])
            short[0] = np.maximum(short[0], library.shorts[keys["short_hash"]][0])
        return {
            "known_pair": pair,
            "known_rival": _gap(-pair, by_site),
            "known_long": long,
            "known_short": short[0],
            "known_aside": short[1],
            "common_short": short[2],
            "known_first": first[0],
            "known_before": first[1],
            "common_first": first[3],
            "known_previous_first": previous[0],
            "known_previous_before": previous[1],
            "common_previous": previous[3],
            "known_last": index.words[keys["last_hash"]][2],
            "known_couple": couple,
            "known_own_couple": _of_shorter(couple, by_window, 0),
        }


def _gap(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """How far each value is above the least of its run."""
    return values - spread(np.minimum.reduceat(values, starts), starts, len(values))


def _of_shorter(values: np.ndarray, by_window: np.ndarray, otherwise: float) -> np.ndarray:
    """Each reading's value for the next shorter reading."""
    moved = np.roll(values, 1)
    moved[by_window] = otherwise
    return moved


def _setting(readings: Readings, windows: np.ndarray) -> Columns:
    """How the two forms and the bracket are set out."""
    batch, layout = readings.batch, readings.windows["layout"][windows]
    sites = batch.sites[readings.windows["site"]]
    kinds, ends = batch.kinds, sites["end"]
    glued = kinds[sites["start"] - 1] != SPACE
    # One letter or a number after the bracket marks a note.
    is_note = ~glued & ((kinds[ends] == DIGIT) | (kinds[ends + 1] < DIGIT))
    marked_off = c.MARKED_OFF[layout]
    is_whole = readings.keys["start"] == readings.windows["floor"][windows]
    return {name: _LAYOUT_HAS[name][layout] for name in LAYOUT_FEATURES} | {
        "constant": np.ones(1),
        "reversed": c.LONG_FOLLOWS[layout],
        "fragments": c.HAS_FRAGMENTS[layout],
        "fills_bracket": marked_off & is_whole,
        "part_of_bracket": marked_off & ~is_whole,
        "glued_before": glued[windows],
        "glued_after": ((kinds[ends] >= DIGIT) & ~is_note)[windows],
    }


def _rivalry(readings: Readings, by_site: np.ndarray, by_window: np.ndarray) -> Columns:
    """How well each reading aligns, beside the others of its site."""
    found = readings.measures
    cost = np.where(found["aligned"] > 0, found["cost"], _NO_ALIGNMENT_COST)
    flaws = (
        2 * (found["unmatched_upper"] + found["unmatched_lower"])
        - found["moved"]
        + found["skipped_words"]
        + found["lead_words"]
        + found["lead_stop_words"]
        + found["lead_parts"]
        + 0.5 * found["inner_upper"]
        + 0.25 * found["skipped_stop_words"]
        + _NO_ALIGNMENT_FLAWS * (1 - found["aligned"])
    )
    longer = np.roll(flaws, -1)
    longer[by_window - 1] = _NO_ALIGNMENT_FLAWS
    clean = flaws < 1
    clean_so_far = np.cumsum(clean) - clean
    letters = found["short_upper"] + found["short_lower"] + found["short_digits"] - found["plural"]
    return {
        "cost_gap": _gap(cost, by_site),
        "total_gap": _gap(cost + found["lead_cost"], by_site),
        "cost_per_letter": cost / found["short_length"],
        "initial_share": 3 * found["initials"] / np.maximum(letters, 1),
        "flaws": flaws,
        "flaw_gap": _gap(flaws, by_site),
        "clean": clean,
        "shorter_clean": clean_so_far - spread(clean_so_far[by_window], by_window, len(clean)),
        "shorter_flaws": _of_shorter(flaws, by_window, _NO_ALIGNMENT_FLAWS),
        "longer_flaws": longer,
    }
