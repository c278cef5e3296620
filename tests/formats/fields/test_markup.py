"""Markup becomes text, and what only looks like markup stays."""

import json

import pytest

from abbrev_core.formats.fields.markup import without_latex, without_markup
from tests.formats.samples import forms, lines, read


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("FEV<sub>1</sub> and <i>body mass index</i>", "FEV1 and body mass index"),
        ("CO<INF>2</INF> at p<0.05, <SUP>a</SUP>", "CO2 at p<0.05, a"),
        ("&lt;p&gt;A &amp;amp; E&lt;/p&gt;&lt;p&gt;p&lt;0.05&lt;/p&gt;", "A & E p<0.05"),
        ("IFN-&#947;, &#x3B1; and &beta;", "IFN-γ, α and β"),
        ("<h4>Aims</h4>To see.<h4>Results:</h4>None.", "Aims: To see. Results: None."),
        ("<jats:title>Abstract</jats:title>\n  <jats:p>One.</jats:p>", "One."),
        ('<AbstractText Label="AIM" Id=a>To see.</AbstractText>', "AIM: To see."),
        ('one<br/>two <a href="http://x?a=1">three</a><!-- no -->', "one two three"),
        ("<mml:math><mml:mi>x</mml:mi><mml:annotation>\\x</mml:annotation></mml:math>", "x"),
        ("a title that is cut in <i>Listeria", "a title that is cut in Listeria"),
    ],
)
def test_markup(marked, plain):
    assert without_markup(marked) == plain


@pytest.mark.parametrize(
    "text",
    [
        "p<0.05 and q>0.1",
        "if a<b and c>d, or x<i or j>k",
        "values <LOD or >ULN, the mean <k>, and c.76A>T",
        "R&D; AT&T; a&para=1 &notreal;",
        "write to <doe@example.org> or see <https://example.org/a>",
    ],
)
def test_what_is_no_markup_stays(text):
    assert without_markup(text) == without_latex(text) == text


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (
            r"Sj{\"o}gren, M\'eni\`{e}re, na\"{\i}ve, Stra\ss e, \c{C}elik, {\L}{\'o}d{\'z}",
            "Sjögren, Ménière, naïve, Straße, Çelik, Łódź",
        ),
        (
            r"TNF-$\alpha$ and {FEV}$_1$, Ca$^{2+}$, CO\textsubscript{2}",
            "TNF-α and FEV1, Ca2+, CO2",
        ),
        (r"5% rose & 6\% fell \& more ({ICU})", "5% rose & 6% fell & more (ICU)"),
        (r"p {\textless} 0.05, $p<0.05$, 5 \pm 2, {[}a{]}", "p < 0.05, p<0.05, 5 ± 2, [a]"),
        (r"\textit{in vivo}, {\em x}, \unknown{kept}, \unknown", r"in vivo, x, kept, \unknown"),
        (
            r"US$5 to US$10, or $5/$6, ~50%, Fig.~2, 1--2",
            "US$5 to US$10, or $5/$6, ~50%, Fig. 2, 1–2",
        ),
    ],
)
def test_latex(latex, plain):
    assert without_latex(latex) == plain


def test_our_own_text_and_text_with_offsets_are_never_altered(tmp_path):
    text = "<i>Big</i> &amp; cat (BC)"
    pair = {"short_span": [22, 24], "long_spans": [[17, 20]]}
    found, _ = read(tmp_path, lines({"text": text}, {"abstract": text, "pairs": [pair]}))
    assert ([d.text for d in found], forms(found[1])) == ([text, text], [("BC", "cat")])
    assert read(tmp_path, f"id,text\n1,{text}\n")[0][0].text == text
    assert read(tmp_path, json.dumps([{"abstract": text}]))[0][0].text == "Big & cat (BC)"
