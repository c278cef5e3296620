"""Which of a text's acronyms an editor would want defined, rather than take for names."""

import re
from collections import defaultdict

from abbrev_core.expansion.acronyms.finder import OFTEN, acronym_spans
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, word_set
from abbrev_core.listing.regions import Regions
from abbrev_core.records import Document, Span

# Journals let these stand, or they are names of places, databases and programs.
_NEED_NO_DEFINITION = word_set(
    "DNA RNA mRNA cDNA rRNA tRNA rDNA ATP ADP AMP GTP GDP cAMP NAD NADH NADP NADPH dNTP EDTA HEPES "
    "ATPase GTPase RNase DNase RNAse DNAse AIDS HIV UV USA US UK EU UN AM PM TM TV ID IU "
    "PDF URL DOI ISBN MD PhD BSc MSc OK SPSS SAS STATA MATLAB BLAST BLASTN BLASTP BLASTX MEDLINE "
    "EMBASE CINAHL NCBI CD-ROM DVD CPU MB GB BMJ JAMA"
)
_SHAPE = re.compile(
    r"[a-z]{0,2}[A-Z]{2}[A-Za-z]{0,5}|[A-Z][a-z][A-Z]{1,3}|"
    r"[a-z]?[A-Z]{2,5}[-‐‑−][a-z]?[A-Z]{2,5}"
)
_FORMULA = re.compile(
    r"(?=.*[a-z])(?:Na|Cl|Mg|Ca|Zn|Fe|Cu|Mn|Li|Br|Al|Ag|Si|Ti|Cd|Hg|Et|Me|Ac|[CHKNOPS])+|KOH|[kMG]Hz"
    r"|[IVX]+[a-dx]?|[ACGTU]{5,}|ATG|AUG|U[AG]{2}|[CHNOS]*(?:OOH|OO)|[HK]S?CN|HCHO|[NS]Ox"
)
# A supplier, as in "(BD Biosciences, San Jose, CA)".
_SUPPLIER = re.compile(
    r"[,;] ?[A-Z][a-z]+(?: [A-Z][a-z]+)*(?:, [A-Z]|\))"
    r"|\b(?:Inc|Ltd|Corp|GmbH|USA|UK)\b|, [A-Z]{2}\)"
)
_NAMED_THING = (
    r"(?:gene|protein|domain|famil|promoter|motif|vector|plasmid|strain|mice|mutant|allele|locus"
    r"|transcription factor|software|program|package|tool|database|file|format|kit|version|trial)"
)
# What stands before and after the name of a gene, a strain, a product or a piece of a sequence.
_BEFORE_NAME = re.compile(
    rf"(?:[a-z,(] ?[A-Z][a-z]+,? |\d[-‐]?|_|\b[ACGTU]{{2,}} |\b(?:named|called|{_NAMED_THING}) )$"
)
_AFTER_NAME = re.compile(
    rf" [A-Z][a-z]| ?#|[-‐ ]?\d{{2}}|[-‐]\w?\d|_| ?\(?[®™]|/\w\b|[+−–-]/[+−–-]| [ACGTU]{{3}}\b"
    rf"|[ -](?:{_NAMED_THING}|v\d|like|related)|\W{{1,3}}(?:https?|ftp|www)"
)
_SYMBOL = r"\b[A-Z][A-Za-z]{1,5}\d\w*"
_AMONG_SYMBOLS = re.compile(
    rf"{_SYMBOL}(?:,? and |,? or |, |/)\0|\0(?:,? and |,? or |, |/){_SYMBOL}"
)
_HYPHEN = ("-", "‐", "‑", "−")
# In a text longer than this, an unknown acronym that comes only once is most often a name.
_LONGEST_ABSTRACT = 6000


def undefined_acronyms(document: Document, regions: Regions) -> dict[str, list[Span]]:
    """Each acronym of the running text that needs a definition, with its uses there.

    Whether it has one is for the caller to see.
    """
    text = document.text
    uses: dict[str, list[Span]] = defaultdict(list)
    for start, end in _compounds(text):
        if regions.at(start) in ("abstract", "body"):
            uses[base_form(text[start:end])].append((start, end))
    dismissed = {base_form(m.text) for m in document.mentions if m.status == "rejected"}
    return {
        form: spans
        for form, spans in uses.items()
        if _SHAPE.fullmatch(form)
        and not (form in _NEED_NO_DEFINITION or form in dismissed or _FORMULA.fullmatch(form))
        and not _is_a_word(form)
        and (len(spans) > 1 or len(text) < _LONGEST_ABSTRACT or _is_known(form))
        and 2 * sum(_is_name(text, span) for span in spans) < len(spans)
        and not _may_be_defined(document, spans[0])
    }


def _is_known(form: str) -> bool:
    return shipped_layer().times_defined(form) > 0


def _is_a_word(form: str) -> bool:
    """One that is in capitals for emphasis, or as a name: NOT, MUSCLE."""
    word = form.lower()
    is_ordinary = word in STOP_WORDS or (len(word) > 2 and word in dictionary())
    return is_ordinary and shipped_layer().times_defined(form) < OFTEN


def _compounds(text: str) -> list[Span]:
    """The acronyms, with those that a hyphen joins as one: "SDS-PAGE"."""
    spans: list[Span] = []
    for start, end in acronym_spans(text):
        is_joined = spans and spans[-1][1] == start - 1 and text[start - 1] in _HYPHEN
        spans.append((spans.pop()[0] if is_joined else start, end))
    return spans


def _is_name(text: str, span: Span) -> bool:
    start, end = span
    before, after = text[max(start - 120, 0) : start], text[end : end + 120]
    if before.rfind("(") > before.rfind(")"):
        aside = before[before.rfind("(") :] + text[start:end] + after[: after.find(")") + 1]
        if _SUPPLIER.search(aside):
            return True
    return bool(
        _BEFORE_NAME.search(before[-30:])
        or _AFTER_NAME.match(after)
        or _AMONG_SYMBOLS.search(f"{before[-20:]}\0{after[:20]}")
    )


def _may_be_defined(document: Document, first_use: Span) -> bool:
    """Alone in brackets, it probably has a definition that was missed, unless a curator says no."""
    start, end = first_use
    is_bracketed = re.search(
        r"[(\[](?:\w{1,5}[-/])?$", document.text[max(start - 7, 0) : start]
    ) and (re.match(r"(?:[-/ ][A-Z\d]\w{0,4})?(?:[)\],;:]| [–-] )", document.text[end : end + 9]))
    is_answered = any(pair.short_span == first_use for pair in document.pairs)
    return bool(is_bracketed) and not is_answered and document.status != "complete"
