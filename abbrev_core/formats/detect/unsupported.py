"""Kinds of file that people try and that are not read, each with what to do about it."""

import re

from abbrev_core.formats.streams.source import Source

_ENDNOTE = "an EndNote library; in EndNote, choose File > Export, and save it as XML or RIS"
_SAVE_TABLE = "save the table as CSV or JSON Lines"
_UNPACK = "unpack it first, or pack it as zip or tar.gz"
_CONLL = "CoNLL, which has tokens but no text; import the same data as JSONL or BioC"
_TAG = re.compile(r"[OBI]|[BIESLU][-_][A-Za-z]\S*")

# By how the file begins.
_BY_START = {
    rb"PAR1[\x00-\x1f]": f"a Parquet file; {_SAVE_TABLE}",
    rb"ARROW1\0|FEA1[\x00-\x1f]": f"an Arrow or Feather file; {_SAVE_TABLE}",
    rb"\x89HDF": f"an HDF5 file; {_SAVE_TABLE}",
    rb"RD[XA][23]\n|X\n\0\0\0[\2\3]": f"R's own data; {_SAVE_TABLE}",
    rb"\x80[\2-\5]": f"a Python pickle; {_SAVE_TABLE}",
    rb"\$FL[23]|<stata_dta>": f"an SPSS or Stata file; {_SAVE_TABLE}",
    rb"SQLite format 3\0": "a database, not documents; export its references as RIS or CSV",
    rb"7z\xbc\xaf": f"a 7-Zip archive; {_UNPACK}",
    rb"Rar!\x1a": f"a RAR archive; {_UNPACK}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a picture, with no text to read",
    rb"(\xef\xbb\xbf)?\s*\{\\rtf": "RTF; save it as plain text or as a Word document (.docx)",
    rb"-DOCSTART-": _CONLL,
}
# By a name that is inside a zip file.
_BY_MEMBER = {
    r"(^|/)(rdb/refs\.myd|sdb/sdb\.eni)$|^refs\.myd$": _ENDNOTE,
    r"^meta-inf/manifest\.xml$": "an OpenDocument file; save it as .xlsx, .csv or .docx",
    r"^meta-inf/container\.xml$": "an EPUB book; save its text as HTML or PDF",
    r"^xl/workbook\.bin$": "a binary Excel workbook; save it as .xlsx or .csv",
    r"^ppt/presentation\.xml$": "a PowerPoint file; save it as PDF",
    r"^index/document\.iwa$": "a Numbers or Pages file; export it as .xlsx, .csv or .docx",
}
# After any comments. Further on, an abstract may quote such commands with a formula.
_LATEX_START = re.compile(
    r"(?:\s|%.*+)*+\\(?:document(?:class|style)|RequirePackage|usepackage|begin|input|newcommand"
    r"|newacronym|acrodef|chapter|(?:sub)*section|title|pdfoutput)\b"
)


def refuse(source: Source) -> None:
    if source.suffix in (".enl", ".enlx"):
        raise source.error(f"is {_ENDNOTE}")
    for sign, what in _BY_START.items():
        if re.match(sign, source.first_block):
            raise source.error(f"is {what}")


def refuse_conll(source: Source) -> None:
    lines = [line.strip() for line in source.head.split("\n")]
    lines = [line for line in lines if line and not line.startswith("#")]
    tagged = sum(map(_is_tagged_token, lines))
    if tagged > max(0.8 * len(lines), 1) or source.suffix in (".conll", ".conllu", ".iob"):
        raise source.error(f"is {_CONLL}")


def _is_tagged_token(line: str) -> bool:
    cells = re.split(r"[ \t,]+", line) if len(line) < 300 else []
    if len(cells) == 10 and line.count("\t") == 9 and cells[0].isdigit() and "_" in cells:
        return True  # CoNLL-U has ten columns.
    return 1 < len(cells) <= 6 and bool(_TAG.fullmatch(cells[-1]) or _TAG.fullmatch(cells[1]))


def refuse_latex(source: Source) -> None:
    """Only TeX knows what a paper's own commands, such as those for acronyms, stand for."""
    is_named = source.suffix in (".tex", ".ltx", ".latex")
    if is_named or _LATEX_START.match(source.head):
        raise source.error("is LaTeX source; import the PDF that it makes")


def refuse_zip(source: Source, names: set[str]) -> None:
    refuse(source)
    listed = "\n".join(names)
    for sign, what in _BY_MEMBER.items():
        if re.search(sign, listed, re.M):
            raise source.error(f"is {what}")
