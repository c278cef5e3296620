"""The default model's alignments, as a person would draw them."""

import re

import pytest

from abbrev_core.extraction import Engine, Model
from abbrev_core.records import Pair


@pytest.fixture(scope="module")
def engine():
    return Engine(Model.shipped())


@pytest.mark.parametrize(
    ("short", "drawn"),
    [
        ("SNPs", "|single |nucleotide |polymorphism|s"),
        ("MMPs", "|matrix |metallo|proteinase|s"),
        ("MSCs", "|mesenchymal |stem |cell|s"),
        ("RTKs", "|receptor |tyrosine |kinase|s"),
        ("Tregs", "|T |r|e|gulator|s"),
        ("ECG", "|electro|cardio|gram"),
        ("GC", "|gluco|corticoid"),
        ("PHA", "|phyto|hem|agglutinin"),
        ("IFN", "|inter|fero|n"),
        ("DPPC", "|di|palmitoyl |phosphatidyl|choline"),
        ("i.v.", "|intra|venous"),
        ("Cmax", "maximum |concentration"),
        ("Tmax", "|time to |m|a|ximum"),
        ("AgNO3", "|silver |nitrate"),
        ("HADS", "|hospital |anxiety and |depression |scale"),
    ],
)
def test_each_match_starts_at_its_bar(engine, short, drawn):
    long = drawn.replace("|", "")
    text = f"{long} ({short})"
    pair = engine.align(text, Pair.at(text, (len(long) + 2, len(text) - 1), [(0, len(long))]))
    starts = [s.long[0] for s in pair.alignment if s.state == "M" and s.short[0] < s.short[1]]
    assert starts == [bar.start() - n for n, bar in enumerate(re.finditer(r"\|", drawn))]
