"""Which of a text's acronyms an editor would want defined, rather than take for names."""

import re
from collections import defaultdict

from abbrev_core.expansion.acronyms.finder import acronym_spans
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.words import word_set
from abbrev_core.listing.regions import Regions
from abbrev_core.records import Document, Span

# Journals let these stand, or they are names of places, databases and programs.
_NEED_NO_DEFINITION = word_set(
    "DNA RNA mRNA cDNA rRNA tRNA rDNA ATP ADP AMP GTP GDP cAMP NAD NADH NADP NADPH dNTP EDTA HEPES "
    "USA US UK EU UN AM PM TV ID IU CD-ROM DVD PDF URL DOI ISBN MD PhD BSc MSc OK SPSS SAS STATA "
    "MATLAB BLAST MEDLINE EMBASE CINAHL NCBI AIDS HIV UV"
)
_SHAPE = re.compile(
    r"[a-z]{0,2}[A-Z]{2}[A-Za-z]{0,5}|[A-Z][a-z][A-Z]{1,3}|[A-Z]{2,5}[-‐][A-Z]{2,5}"
)
_FORMULA = re.compile(
    r"(?=.*[a-z])(?:Na|Cl|Mg|Ca|Zn|Fe|Cu|Mn|Li|Br|Al|Ag|Si|Ti|Cd|Hg|Et|Me|Ac|[CHKNOPS])+|KOH|[kMG]Hz"
    r"|[IVX]+[a-d]?|[ACGTU]{5,}"
)
# A supplier, as in "(BD Biosciences, San Jose, CA)".
_SUPPLIER = re.compile(
    r"[,;] ?[A-Z][a-z]+(?: [A-Z][a-z]+)*(?:, [A-Z]|\))|\b(?:Inc|Ltd|Corp|GmbH)\b"
)
# A product, a strain or a gene has a name or a number after it, or its alleles.
_NAME_GOES_ON = re.compile(
    r" [A-Z][a-z]|[-‐ ]?\d{3}|[-‐]\d|[®™]|[+−–-]/[+−–-]| (?:version|v\d|software)"
)


def undefined_acronyms(document: Document, regions: Regions) -> dict[str, list[Span]]:
    """Each acronym of the running text that needs a definition, with its uses there.

    Whether it has one is for the caller to see.
    """
    text = document.text
    uses: dict[str, list[Span]] = defaultdict(list)
    for start, end in acronym_spans(text):
        if regions.at(start) in ("abstract", "body"):
            uses[base_form(text[start:end])].append((start, end))
    dismissed = {base_form(m.text) for m in document.mentions if m.status == "rejected"}
    return {
        form: spans
        for form, spans in uses.items()
        if _SHAPE.fullmatch(form)
        and not (form in _NEED_NO_DEFINITION or form in dismissed or _FORMULA.fullmatch(form))
        and 2 * sum(_is_name(text, span) for span in spans) <= len(spans)
        and not _may_be_defined(document, spans[0])
    }


def _is_name(text: str, span: Span) -> bool:
    start, end = span
    before, after = text[max(start - 120, 0) : start], text[end : end + 120]
    if before.rfind("(") > before.rfind(")"):
        aside = before[before.rfind("(") :] + text[start:end] + after[: after.find(")") + 1]
        if _SUPPLIER.search(aside):
            return True
    follows_name = re.search(r"[a-z,(] ?[A-Z][a-z]+,? $|\d[-‐]?$", before)
    return bool(follows_name or _NAME_GOES_ON.match(after))


def _may_be_defined(document: Document, first_use: Span) -> bool:
    """Alone in brackets, it probably has a definition that was missed, unless a curator says no."""
    start, end = first_use
    is_bracketed = document.text[start - 1 : start] + document.text[end : end + 1] in ("()", "[]")
    is_answered = any(pair.short_span == first_use for pair in document.pairs)
    return is_bracketed and not is_answered and document.status != "complete"
