"""The few words with a role in finding candidates, and the hashes that kernels know words by."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from abbrev_core.extraction.candidates.encoding import STOP_WORDS, encode
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables import arrays

_CALLING = """hereafter herein hereinafter hereon henceforth thereafter referred known called termed
    named denoted designated abbreviated abbreviation dubbed abbr. aka acronym alias"""
_ROLES = {
    arrays.STOP_WORD: " ".join(STOP_WORDS),
    arrays.NAMING: f"""{_CALLING} here below also now formerly previously commonly collectively
        so-called or as to by the for short simply in i.e. symbol""",
    arrays.CALLING: f"{_CALLING} shortened coined labeled labelled renamed call term denote refer",
    arrays.LINKING: """a an the as to by for of or is are be been was were will which that this
        these it they we here also now often usually commonly otherwise better more widely
        generally sometimes collectively simply so its their short subsequently""",
    arrays.DEFINING: """stands stand denotes denote means mean refers refer indicates indicate
        represents represent signifies designates abbreviates abbreviation acronym short""",
    arrays.JOINING: "and or",
    arrays.LABEL: "a b c d e f g i ii iii iv v vi vii viii ix x s e.g. i.e.",
    arrays.POINTER: "fig figs figure figures table tables ref refs eq see section chapter appendix "
    "e.g. i.e.",
    arrays.UNIT: "m l u iu gy hz mhz ghz kda da w v k c",
    arrays.METRIC_UNIT: """kg mg µg ug ng pg km cm mm µm um nm ml dl µl ul nl ms µs mv µv kv mw kw
        kj mmol µmol umol nmol pmol mmhg cmh2o kpa kcal msec meq""",
    # The first four letters of such a unit's name.
    arrays.METRIC_PREFIX: "kilo deci cent mill mili micr nano pico",
    arrays.PEOPLE: """author authors coauthors reviewer reviewers investigator investigators
        researcher researchers observer observers rater raters reader readers assessor assessors
        examiner examiners coder coders interviewer radiologist radiologists pathologist
        pathologists surgeon surgeons statistician us independently""",
    arrays.PLACE: """AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO
        MT NE NV NH NJ NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY ON BC QC NSW US
        USA UK States Kingdom England Germany Japan France China Canada Switzerland Sweden
        Denmark Netherlands Italy Spain Austria Australia Belgium Finland Norway Israel Korea India
        Brazil Ireland Taiwan""",
    arrays.SUPPLIER: "BD GE NEB ABI R&D CST IBM SAS ICN MP TSE JEOL FEI LKB BRL PAA IDT MBL ADI",
}


def string_bounds(strings: Iterable[str]) -> np.ndarray:
    return np.fromiter(accumulate(map(len, strings), initial=0), np.int64)


def hash_strings(strings: Sequence[str]) -> np.ndarray:
    """Only letters and digits count, and not their case."""
    hashes = np.empty(len(strings), np.int64)
    compiled().hash_strings(*encode("".join(strings)), string_bounds(strings), hashes)
    return hashes


@lru_cache(16)
def vocabulary(function_words: tuple[str, ...] = ()) -> np.ndarray:
    """A hash table whose rows are a word's hash and its roles."""
    slots = 2 << (1000 + len(function_words)).bit_length()
    table = np.zeros((slots, 2), np.int64)
    for role, words in (*_ROLES.items(), (arrays.STOP_WORD, " ".join(function_words))):
        for value in hash_strings(words.split()).tolist():
            slot = (value >> 32) % slots
            while table[slot, 1] and table[slot, 0] != value:
                slot = (slot + 1) % slots
            table[slot] = value, table[slot, 1] | role
    return table
