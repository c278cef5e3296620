"""The spaCy component "abbrev_detector", which can stand in for scispaCy's detector.

Its findings are kept in `doc.user_data` as offsets, so that a Doc can be saved or sent to another
process. `doc._.abbreviations` and `span._.long_form` make spans of them when they are read.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from abbrev_core.records import Pair

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine

_USES = "abbrev_detector"
_MODEL_FILE = "model.abbrevmodel"
# The start and end of a short form's use, then those of its long form, in characters.
Use = list[int]


def _span(doc: Doc, start: int, end: int) -> Span | None:
    return doc.char_span(start, end, alignment_mode="expand")


def _abbreviations(doc: Doc) -> list[Span]:
    spans = (_span(doc, start, end) for start, end, _, _ in doc.user_data.get(_USES, ()))
    return [span for span in spans if span is not None]


def _long_form(span: Span) -> Span | None:
    for start, end, long_start, long_end in span.doc.user_data.get(_USES, ()):
        if span.start_char <= start and end <= span.end_char:
            use = _span(span.doc, start, end)
            if use is not None and (use.start, use.end) == (span.start, span.end):
                return _span(span.doc, long_start, long_end)
    return None


def set_extensions() -> None:
    """Not on import: spaCy imports this module in every program, wanted there or not."""
    Doc.set_extension("abbreviations", getter=_abbreviations, force=True)
    Span.set_extension("long_form", getter=_long_form, force=True)


def _uses(doc: Doc, text: str, pairs: list[Pair]) -> list[Use]:
    """Every use of a defined short form, with its nearest definition before, or else its first."""
    from abbrev_core.expansion.acronyms.finder import occurrences

    found: dict[tuple[int, int], Use] = {}
    first_seen = set()
    for pair in pairs:
        long = [pair.long_spans[0][0], pair.long_spans[-1][1]]
        start = pair.short_span[0] if pair.short_form in first_seen else 0
        first_seen.add(pair.short_form)
        # As in scispaCy, a use is whole tokens, though the definition's own need not be.
        uses = [use for use in occurrences(text, pair.short_form, start) if doc.char_span(*use)]
        found |= {use: [*use, *long] for use in (*uses, pair.short_span)}
    return [found[use] for use in sorted(found)]


class AbbreviationDetector:
    def __init__(self, model: str, lexicon: str | None) -> None:
        self._source, self._lexicon = model, lexicon
        self._saved: bytes | None = None
        set_extensions()

    @cached_property
    def _engine(self) -> "Engine":
        """Made late, since a pipeline that is being loaded brings its own model."""
        from abbrev_core.api import load_engine
        from abbrev_core.extraction import Model

        source = Model.from_bytes(self._saved) if self._saved else self._source
        return load_engine(source, self._lexicon)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            texts = [doc.text for doc in batch]
            found = self._engine.extract_many(texts, aligned=False)
            for doc, text, pairs in zip(batch, texts, found, strict=True):
                doc.user_data[_USES] = _uses(doc, text, pairs)
                yield doc

    def to_bytes(self, **_: Any) -> bytes:
        return self._engine.model.to_bytes()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self._saved = data
        vars(self).pop("_engine", None)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """With the model, so that a saved pipeline does not need the project."""
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _MODEL_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path, _MODEL_FILE).read_bytes())


@Language.factory(
    "abbrev_detector",
    default_config={"model": "default", "lexicon": None, "make_serializable": False},
    assigns=["doc._.abbreviations", "span._.long_form"],
)
def make_detector(
    nlp: Language, name: str, model: str, lexicon: str | None, make_serializable: bool
) -> AbbreviationDetector:
    """`make_serializable` is taken for the sake of scispaCy's users: a Doc always is."""
    return AbbreviationDetector(model, lexicon)
