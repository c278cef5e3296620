"""The reference articles, typeset in journals' many manners and read back from PDF.

Run: python -m tests.benchmarks.typeset_articles [development|check] [a folder to keep the files in]

It needs the extra `benchmark`.
Mend the reader on the development half only. The other half is for the figure.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import typst

from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents, write_documents
from abbrev_core.formats.articles.authors_list import is_list_heading
from abbrev_core.listing.regions import Regions

SHARED = Path(__file__).resolve().parents[3] / "shared"
PAPERS = 65
LICENCE = (
    "© 2020 by the authors. This article is an open access article distributed under the terms "
    "and conditions of the Creative Commons Attribution (CC BY) license."
)
HEADINGS = ("Abbreviations", "List of abbreviations", "ABBREVIATIONS", "Nomenclature")


def text(words):
    """Greek is set as mathematics, as TeX does."""
    pieces = re.split("([α-ω])", words)
    return "".join(
        f"${piece}$" if at % 2 else f"#{json.dumps(piece, ensure_ascii=False)};"
        for at, piece in enumerate(pieces)
    )


def grid(rows, columns, gutter="0.6em", align="top"):
    cells = ", ".join(f"[{text(cell)}]" for row in rows for cell in row)
    setting = f"columns: {columns}, column-gutter: {gutter}, row-gutter: 0.55em, align: {align}"
    return f"#grid({setting}, {cells})"


def run_on(entries, inside):
    return text("; ".join(inside.join(entry) for entry in entries) + ".")


def lines(entries, inside, term="#text"):
    rows = (f"#par[{term}[{text(short)}]{text(inside + long)}]" for short, long in entries)
    setting = "#set par(hanging-indent: 1em, first-line-indent: 0em, spacing: 0.55em)"
    return f"#[{setting}\n{''.join(rows)}]"


# From the entries and the heading, to the markup.
LISTS = {
    "colons": lambda e, h: f"= {h}\n" + grid([(f"{s}:", t) for s, t in e], "(auto, 1fr)"),
    "table": lambda e, h: (
        f"= {h}\nThe following abbreviations are used in this manuscript:\n\n"
        + grid(e, "(auto, 1fr)", "1.2em")
    ),
    "centred": lambda e, h: f"= {h}\n" + grid(e, "(auto, 12em)", "1.2em", "horizon"),
    "tight table": lambda e, h: f"#strong[{h}]\n\n" + grid(e, "(auto, 1fr)", "0.5em"),
    "side by side": lambda e, h: f"= {h}\n" + grid(e, "(auto, 1fr, auto, 1fr)", "1em"),
    "spaced heading": lambda e, h: (
        f"#text(tracking: 0.3em)[{h.upper()}]\n\n" + grid(e, "(auto, 1fr)", "2em")
    ),
    "paragraph": lambda e, h: f"= {h}\n#text(0.85em)[{run_on(e, ': ')}]",
    "run-in": lambda e, h: f"#strong[{h}]#h(0.8em){run_on(e, ', ')}",
    "last note": lambda e, h: f"#emph[Abbreviations]: {run_on(e, ', ')}",
    "footnote": lambda e, h: (
        "#place(bottom, float: true, text(0.8em)[#line(length: 30%)\n"
        f"#strong[Abbreviations:] {run_on(e, ', ')}])"
    ),
    "dashes": lambda e, h: f"= {h}\n" + lines(e, " – "),
    "bold terms": lambda e, h: f"= {h}\n" + lines(e, " ", "#strong"),
    "captioned": lambda e, h: (
        "#text(0.9em)[*Table 9.* List of abbreviations.]\n\n"
        + grid([("Abbreviation", "Definition"), *e], "(auto, 1fr)", "2em")
    ),
}


def table(rows):
    cells = [row.split("\t") for row in rows]
    width = max(map(len, cells))
    padded = [row + [""] * (width - len(row)) for row in cells]
    return f"#text({min(0.8, 7 / width)}em)[{grid(padded, width, '1.5em')}]"


def body_of(document):
    """The markup of each part but the title and the authors' list."""
    regions = Regions(document)
    blocks = [
        block
        for block in document.blocks[1:]
        if regions.at(block.span[0]) != "list"
        and not is_list_heading(document.text[slice(*block.span)])
    ]
    for kind, group in groupby(blocks, lambda block: block.kind):
        found = [(document.text[slice(*block.span)], block.level) for block in group]
        if kind == "table_row":
            yield kind, table([words for words, _ in found])
        elif kind == "heading":
            yield from ((kind, f"{'=' * (level or 1)} {text(words)}") for words, level in found)
        else:
            yield from ((kind, text(words)) for words, _ in found)


def typeset(document, manner, chance):
    columns = chance.choice((1, 2, 2))
    parts = []
    for kind, markup in body_of(document):
        if kind == "caption" and len(markup) < 1500:
            picture = "#rect(width: 100%, height: 4cm)"
            float_ = f"#place(auto, float: true)[{picture}#text(0.85em)[{markup}]]"
            parts.insert(chance.randrange(len(parts) // 3, len(parts) + 1), float_)
        elif kind == "table_row":
            parts.append(f"#block(above: 1.5em, below: 1.5em)[{markup}]")
        else:
            parts.append(f"#text(0.85em)[{markup}]" if kind in ("note", "caption") else markup)
    listed = (document.text[slice(*b.span)] for b in document.blocks if b.kind == "list_entry")
    own_list = LISTS[manner]([each.split("\t", 1) for each in listed], chance.choice(HEADINGS))
    references = "= References\n#text(0.85em)[" + "".join(
        f"#par[{n}\\. Smith AB, Jones C. Brown fat (BF) in mice. Cell Notes. 2001;{n}:1-9.]"
        for n in range(1, 30)
    )
    ending = [f"{references}]", f"#v(1em)#text(0.85em)[{text(LICENCE)}]"]
    if manner == "footnote":
        parts.insert(chance.choice((2, 6)), own_list)
    else:
        ending.insert(chance.choice((0, 0, 1)), f"#v(1em)\n{own_list}")
    font = chance.choice(("Libertinus Serif", "New Computer Modern"))
    return "\n\n".join(
        [
            f"#set page(columns: {columns}, margin: 2cm, numbering: '1', "
            "header: text(8pt)[Cell Notes 2020, 7])".replace("'", '"'),
            f'#set text({chance.choice((9, 9.5, 10))}pt, font: "{font}")',
            f"#set par(justify: {chance.choice(('true', 'true', 'false'))}, leading: 0.55em, "
            f"spacing: {chance.choice((0.55, 1.1))}em, first-line-indent: 1em)",
            f"#show heading: set text({chance.choice((10, 11))}pt)",
            '#place(top, float: true, scope: "parent", '
            f"text(17pt)[{text(document.text[slice(*document.blocks[0].span)])}])",
            *parts,
            *ending,
        ]
    )


def main(half="check", kept=None):
    files = sorted((SHARED / "data/articles").glob("*.xml.gz"))[half == "check" :: 2]
    random.Random(0).shuffle(files)
    engine = Engine(Model.shipped("default"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(kept or scratch)
        marked, printed = [], []
        for number, file in enumerate(files[:PAPERS]):
            [document] = read_documents(file)
            manner = list(LISTS)[number % len(LISTS)]
            if not (path := folder / f"{number:02} {manner}.pdf").exists():
                markup = typeset(document, manner, random.Random(file.name))
                path.write_bytes(typst.compile(markup.encode(), ignore_system_fonts=True))
            marked.append(document)
            printed += read_documents(path)
        for name, documents in (("jats", marked), ("pdf", printed)):
            found = engine.extract_many([d.text_with_breaks for d in documents], aligned=False)
            paired = [replace(d, pairs=tuple(p)) for d, p in zip(documents, found, strict=True)]
            write_documents(paired, folder / name, "jsonl")
        scorer = SHARED / "tools/score.py"
        subprocess.run(
            [sys.executable, scorer, "same", folder / "jats", folder / "pdf"], check=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
