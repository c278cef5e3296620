"""The spaCy component "abbrev_detector", which can stand in for scispaCy's detector."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from abbrev_core.records import Pair
from abbrev_core.spacy_attributes import Offsets, forget_all, record, set_extensions

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine

_MODEL_FILE = "model.abbrevmodel"


def _uses(doc: Doc, text: str, pairs: list[Pair]) -> dict[Offsets, Offsets]:
    """Every use of a defined short form, with its nearest definition before, or else its first."""
    from abbrev_core.expansion.acronyms.finder import occurrences

    found: dict[Offsets, Offsets] = {}
    first_seen = set()
    for pair in pairs:
        long = pair.long_spans[0][0], pair.long_spans[-1][1]
        start = pair.short_span[0] if pair.short_form in first_seen else 0
        first_seen.add(pair.short_form)
        # As in scispaCy, a use is whole tokens, though the definition's own need not be.
        uses = [use for use in occurrences(text, pair.short_form, start) if doc.char_span(*use)]
        found |= dict.fromkeys((*uses, pair.short_span), long)
    return dict(sorted(found.items()))


class AbbreviationDetector:
    def __init__(self, model: str, lexicon: str | None, as_dicts: bool) -> None:
        self._source, self._lexicon, self._as_dicts = model, lexicon, as_dicts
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
                forget_all(doc)
                for use, long_form in _uses(doc, text, pairs).items():
                    record(doc, use, long_form, as_dict=self._as_dicts)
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
    return AbbreviationDetector(model, lexicon, as_dicts=make_serializable)
