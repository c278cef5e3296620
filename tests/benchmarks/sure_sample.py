"""How often a sample vouches for the sure rows of 10,000 abstracts, and whether its bound holds.

python tests/benchmarks/sure_sample.py

The curator enlarges the sample whenever that could make it vouch, even against the page's advice.
"""

import random
from statistics import median

from curator_truth import suggested_rows

from abbrev_core.project.screening.sure_sample import SureSample
from abbrev_core.project.screening.table import SURE

RUNS, ASKED, MOST_ROWS = 200, 0.98, 1500


def run(places, share_wrong, errs, seed):
    """Gives the rows looked at, the bound if the sample vouched, and the true precision."""
    chance = random.Random(seed)
    is_right = {spelling: chance.random() >= share_wrong for spelling, _ in places}
    order, verdicts, looks = chance.sample(places, len(places)), {}, 0
    while True:
        drawn = ((spelling, spot, verdicts.get(spelling, "open")) for spelling, spot in order)
        rest = {spot: spelling for spelling, spot in order if spelling not in verdicts}
        sample = SureSample.of(drawn, rest.keys(), ASKED)
        if sample.vouches or not sample.due or looks + len(sample.due) > MOST_ROWS:
            truth = sum(is_right[spelling] for spelling in rest.values()) / len(rest)
            return looks, sample.vouches and sample.least_precision, truth
        for spelling in sample.due:
            # One who is apt to slip looks again at each rejected row.
            for _ in range(2 if errs else 1):
                looks += 1
                if is_kept := is_right[spelling] != (chance.random() < errs):
                    break
            verdicts[spelling] = "right" if is_kept else "wrong"


def main():
    sure = {name: own for name, own in suggested_rows().items() if min(own) >= SURE}
    spellings = [name for name, own in sure.items() for _ in own]
    places = [(spelling, (number, "")) for number, spelling in enumerate(spellings)]
    print(f"{len(sure):,} sure rows in {len(places):,} places")
    for share_wrong in (0.007, 0.015, 0.022):
        for errs in (0, 0.03):
            runs = [run(places, share_wrong, errs, seed) for seed in range(RUNS)]
            rows = [looks for looks, bound, _ in runs if bound]
            held = sum(bound <= truth for _, bound, truth in runs)
            print(
                f"{share_wrong:.1%} wrong, curator errs on {errs:.0%}: vouched in {len(rows)} of "
                f"{RUNS} runs, after a median of {median(rows or [0]):.0f} rows; "
                f"no false bound in {held}"
            )


if __name__ == "__main__":
    main()
