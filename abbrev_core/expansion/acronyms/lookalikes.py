"""Words in capitals that their place shows to be no acronyms: headings, titles and numerals."""

import re

from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, word_set
from abbrev_core.records import Span

SECTION_HEADINGS = word_set(
    "ABSTRACT AIM AIMS ANALYSIS BACKGROUND BACKGROUNDS CASE CLINICALTRIAL CONCLUSION CONCLUSIONS "
    "CONTEXT DATA DESIGN DISCUSSION EVIDENCE FINDINGS FUNDING HYPOTHESIS IMPLICATIONS IMPORTANCE "
    "ETHNOPHARMACOLOGICAL "
    "INTERPRETATION INTERVENTION INTERVENTIONS INTRODUCTION KEYWORDS LIMITATION LIMITATIONS "
    "MATERIAL MATERIALS MEASUREMENTS MEASURES METHOD METHODOLOGY METHODS OBJECT OBJECTIVE "
    "OBJECTIVES OBSERVATIONS OUTCOME OUTCOMES PARTICIPANTS PATIENT PATIENTS POPULATION PURPOSE "
    "RATIONALE REGISTRATION RELEVANCE RESULT RESULTS SETTING SETTINGS SIGNIFICANCE SUBJECTS "
    "SUMMARY UNASSIGNED UNLABELLED"
)
_LONGEST_ACRONYM_IN_A_TITLE = 7
_CAPITALS_RUN = re.compile(r"[A-Z][A-Z][^a-z\n]{7,}")
_CAPITALS_WORD = re.compile(r"\b[A-Z]{2,}\b")

NUMERAL = re.compile(r"(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})[a-dA-D]?\d?")
_ALSO_ACRONYMS = word_set("IV VI IX XI XV XX IVC IVD IVA VIA")
_COUNTED = re.compile(
    r"(?:\b(?:type|stage|grade|phase|class|group|level|factor|complex|table|figure|fig\.|section|"
    r"chapter|part|study|experiment|nerve|layer|lamina|collagen|axis|category|zone|domain|exon|"
    r"version|generation|lead|cluster|subtype|genotype|serotype|war|grading|score)(?:e?s)?"
    r"|(?-i:\b[IVX]+[a-dA-D]?)(?:,? (?:and|or|to|vs\.?)|\s*[,/–-]))[\s-]*$",
    re.IGNORECASE,
)
# DSM-IV, Henry VI, Cr(VI).
_NAMED = re.compile(r"(?:[A-Z]{2}[ -]|[a-z,] [A-Z][a-z]+ |\w\()$")


def is_numeral(text: str, span: Span, defined: bool = False) -> bool:
    """Whether a Roman numeral is used as one here. CI, DC and MI are never taken for numerals."""
    word = text[span[0] : span[1]]
    if not NUMERAL.fullmatch(word):
        return False
    before = text[max(0, span[0] - 24) : span[0]]
    if _COUNTED.search(before):
        return True
    if defined:
        return False
    return word not in _ALSO_ACRONYMS or (len(word) == 2 and bool(_NAMED.search(before)))


def runs_in_capitals(text: str) -> list[Span]:
    """The stretches of prose that are set in capitals, such as a title or a heading."""
    runs = []
    for run in _CAPITALS_RUN.finditer(text):
        words = [word.lower() for word in _CAPITALS_WORD.findall(run[0])]
        ordinary = [word for word in words if len(word) > 2 and word in dictionary()]
        line_start = text.rfind("\n", 0, run.start()) + 1
        ends_line = text[run.end() : run.end() + 1] in ("", "\n")
        whole_line = ends_line and text[line_start : run.end()].isupper()
        if (
            (whole_line and (ordinary or len(words) > 2))
            or (len(ordinary) > 1 and max(map(len, ordinary)) > 4)
            or (ordinary and len(ordinary[0]) > 6 and run[0].startswith(ordinary[0].upper() + ":"))
        ):
            runs.append(run.span())
    return runs


def is_prose(word: str) -> bool:
    """Whether a word from such a stretch is an ordinary one."""
    lower = word.lower()
    if lower in STOP_WORDS or lower in dictionary():
        return True
    return word.isalpha() and len(word) > _LONGEST_ACRONYM_IN_A_TITLE
