"""Words that look like acronyms, and that their place shows to be something else."""

import re

from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, starts_sentence, word_set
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
_IN_A_RANGE = re.compile(r"(?:\s?[/-]\s?|,? (?:and|or|to) )[IVX]+[a-d]?\b")

_ELEMENTS = (
    "Ag Al Ar As Au Ba Be Bi Br Ca Cd Ce Cl Co Cr Cs Cu Dy Er Eu Fe Ga Gd Ge He Hf Hg Ho In Ir Kr "
    "La Li Lu Mg Mn Mo Na Nb Nd Ne Ni Os Pb Pd Pm Po Pr Pt Pu Ra Rb Re Rh Rn Ru Sb Sc Se Si Sm Sn "
    "Sr Ta Tb Tc Te Th Ti Tl Tm Xe Yb Zn Zr"
)
_ELEMENT = re.compile(rf"(?:{_ELEMENTS.replace(' ', '|')})\d?")
_CHARGE = re.compile(r"\d?[+⁺²]|(?<=\d) ?\(?\+|\(\d?[+-]\)|\([IV]+\)")
_SUBSCRIPT = re.compile(r"\(\d\d?\)")
_RANGE = re.compile(r"[IV]{1,3}-[IV]{1,3}[A-C]?")
_CODON = re.compile("[ACGTU]{3}")
_CODON_BEFORE = re.compile(r"\b[ACGTU]{3}(?:[ -]| to )$")
_CODON_AFTER = re.compile(r"(?:[ -]| to )[ACGTU]{3}\b")
_STATES = word_set(
    "AB AK AL AR AZ BC CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND "
    "NE NH NJ NM NSW NV NY OH OK ON OR PA QC RI SC SD TN TX UT VA VT WA WI WV WY"
)
_TOWN = re.compile(r"(?:[(,;] ?|\b(?:in|of|at|from) |[A-Z][a-z]*\.? )[A-Z][A-Za-z-]*[a-z],? $")
_END_OF_ADDRESS = re.compile(r",? (?:\d{5}|U\.?S|United|Canada|Australia)|[).;]|, [a-z]|,? ?$")
_LABELS = word_set("EQ FIG FIGS FIGURE FIGURES NO NOS REF SCHEME TAB TABLE TABLES VOL")
_NUMBER_OF_A_LABEL = re.compile(r"\. ?S?\d| S?\d{1,2}[A-Za-z]?(?![\d%=]|\.\d)")
_OPERATORS = word_set("AND NOT OR")
_OPERAND_BEFORE = re.compile(r"([^\W\d]+|[\"”’'*$)\]]|\d) $")
_OPERAND_AFTER = re.compile(r" [\"“‘'(\[#]*([^\W\d]+)(?![^,;.]{0,12}\d[.·]\d| ?%)")
_PEOPLE = re.compile(
    r"(?:author|reviewer|investigator|researcher|rater|assessor|observer|\w+ologist|surgeon|of us)"
    r"s? [(\[](?:[A-Z.-]{2,7}(?:,| and|, and| or| &) )*$"
)
_BESIDE_INITIALS = re.compile(r",? et al\b|(?<=\.) [A-Z][a-z]")


def is_lookalike(text: str, span: Span, is_defined: bool = False) -> bool:
    """Whether it is a numeral, an element, a state, a label, an operator or a person's initials.

    Of a short form that the text defines, only a use that is plainly something else is one.
    """
    start, end = span
    word, before = text[start:end], text[max(0, start - 48) : start]
    if NUMERAL.fullmatch(word) and _is_numeral(word, before, text[end : end + 12], is_defined):
        return True
    if _ELEMENT.fullmatch(word) and (_CHARGE.match(text, end) or not is_defined):
        # Th2 and Rb1 are symbols of other things.
        return len(word) == 2 or text.startswith(("+", " +", "("), end)
    if not is_defined and _is_piece(word, before, text[end : end + 8]):
        return True
    if word in _STATES and _TOWN.search(before) and _END_OF_ADDRESS.match(text, end):
        return not is_defined or before.endswith(", ")
    if word in _LABELS and _NUMBER_OF_A_LABEL.match(text, end):
        return not is_defined
    if word in _OPERATORS:
        return _is_operator(text, before, end) or (word != "OR" and not is_defined)
    if word.istitle() and word.lower() in dictionary():
        return starts_sentence(text, start)
    return not is_defined and _is_initials(text, word, before, end)


def _is_numeral(word: str, before: str, after: str, is_defined: bool) -> bool:
    """CI, DC and MI are never taken for numerals."""
    if _COUNTED.search(before[-24:]) or _IN_A_RANGE.match(after):
        return True
    if is_defined:
        return False
    return word not in _ALSO_ACRONYMS or (len(word) == 2 and bool(_NAMED.search(before)))


def _is_piece(word: str, before: str, after: str) -> bool:
    """Of a base sequence, of a formula such as CO(2), or of a range such as I-II."""
    if len(word) == 3 and _CODON.fullmatch(word):
        return bool(_CODON_BEFORE.search(before[-8:]) or _CODON_AFTER.match(after))
    return bool((len(word) < 3 and _SUBSCRIPT.match(after)) or _RANGE.fullmatch(word))


def _is_operator(text: str, before: str, end: int) -> bool:
    """In a search, OR stands between two terms. An odds ratio has a number or a word like "the"."""
    sides = _OPERAND_BEFORE.search(before), _OPERAND_AFTER.match(text, end)
    return all(side and side[1].lower() not in STOP_WORDS for side in sides)


def _is_initials(text: str, word: str, before: str, end: int) -> bool:
    if not word.isupper() or len(word.replace(".", "")) > 3:
        return False
    is_aside = before.rfind("(") > before.rfind(")") or before.rfind("[") > before.rfind("]")
    return bool((is_aside and _PEOPLE.search(before)) or _BESIDE_INITIALS.match(text, end))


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
