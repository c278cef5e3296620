"""How often a sample vouches for the sure rows of 10,000 abstracts, and whether its bound holds.

python tests/benchmarks/sure_sample.py

The curator enlarges the sample whenever that could make it vouch, even against the page's advice.
"""

import random
from statistics import median

from curator_truth import suggested_rows

from abbrev_core.evaluation.intervals import Draw
from abbrev_core.project.screening.sure_sample import SampleRow, SureSample
from abbrev_core.project.screening.table import SURE

RUNS, ASKED, MOST_ROWS = 200, 0.98, 1200


def run(unjudged, share_wrong, errs, seed):
    """Gives the rows looked at, the bound if the sample vouched, and the true precision."""
    chance = random.Random(seed)
    is_right = {row.spelling: chance.random() >= share_wrong for row in unjudged}
    # A row comes with the first of its places in a random order.
    order = sorted(unjudged, key=lambda row: chance.expovariate(row.draw.in_group))
    rows, looks = {row.spelling: row for row in order}, 0
    while True:
        sample = SureSample([*rows.values()], ASKED)
        if sample.vouches or not sample.due or looks + len(sample.due) > MOST_ROWS:
            right = sum(len(row.acceptable) for row in sample.rows if is_right[row.spelling])
            truth = right / len(sample.rest)
            return looks, sample.vouches and sample.least_precision, truth
        for spelling in sample.due:
            # One who is apt to slip looks again at each rejected row.
            for _ in range(2 if errs else 1):
                looks += 1
                if is_kept := is_right[spelling] != (chance.random() < errs):
                    break
            size = rows[spelling].draw.in_group
            rows[spelling] = SampleRow(
                spelling, Draw(not is_kept, size, 0 if is_kept else size), False, []
            )


def main():
    unjudged = [
        SampleRow(spelling, Draw(False, len(own), 0), True, [(0, "")] * len(own))
        for spelling, own in suggested_rows().items()
        if min(own) >= SURE
    ]
    for share_wrong in (0.007, 0.022):
        for errs in (0, 0.03):
            runs = [run(unjudged, share_wrong, errs, seed) for seed in range(RUNS)]
            rows = [looks for looks, bound, _ in runs if bound]
            held = sum(bound <= truth for _, bound, truth in runs)
            print(
                f"{share_wrong:.1%} wrong, curator errs on {errs:.0%}: vouched in {len(rows)} of "
                f"{RUNS} runs, after a median of {median(rows or [0]):.0f} rows; "
                f"no false bound in {held}"
            )


if __name__ == "__main__":
    main()
