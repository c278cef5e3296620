"""The Python interface. What is public here keeps working in every later release."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction import Engine, Model
from abbrev_core.project import exporting, retrain
from abbrev_core.project.exporting import Include
from abbrev_core.project.importing import importer
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.storage.store import Store, is_project
from abbrev_core.records import Document, Pair

_SHIPPED_MODELS = ("default", "hmm")


def load_model(source: str | Path = "default") -> Model:
    """A shipped model by its name, a project's active model, or an exported model."""
    if source in _SHIPPED_MODELS:
        return Model.shipped(str(source))
    if is_project(source):
        with Store(source) as store:
            return versions.load(store)
    try:
        return Model.from_bytes(Path(source).read_bytes())
    except OSError as error:
        raise AbbrevError(
            f"{source}: {error.strerror}; a model is default, hmm, a project or a model file"
        ) from error
    except AbbrevError as error:
        raise AbbrevError(f"{source}: {error}") from error


class Extractor:
    """Finds the abbreviations that texts define. Get one from `Extractor.load`."""

    def __init__(self, _engine: Engine) -> None:
        self._engine = _engine

    @classmethod
    def load(cls, model: str | Path = "default") -> Self:
        """`model` is "default", "hmm", or the path of a project or of an exported model."""
        return cls(Engine(load_model(model)))

    def extract(self, text: str) -> list[Pair]:
        return self._engine.extract(text)

    def extract_many(self, texts: Iterable[str]) -> list[list[Pair]]:
        """The pairs of each text, found on one thread."""
        return self._engine.extract_many(list(texts))


class Project:
    """A project file. Every change is on disk when its method returns."""

    def __init__(self, path: str | Path) -> None:
        self._store = Store(path)

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(path)

    @classmethod
    def create(cls, path: str | Path) -> Self:
        Store.create(path).close()
        return cls(path)

    def import_file(
        self, path: str | Path, *, curator: str | None = None, complete: bool = False
    ) -> list[str]:
        """Add a file's documents and decisions. Returns a line for each record that is skipped."""
        summary = importer.import_file(self._store, path, curator=curator, complete=complete)
        return summary.report.problems

    def documents(self, include: Include = "all", curator: str | None = None) -> Iterator[Document]:
        """The documents that `export` would write."""
        # On a connection of its own, so that the project can be changed during the loop.
        with Store(self._store.path) as store:
            yield from exporting.selected(store, exporting.ExportSummary(), include, curator)

    def export(
        self,
        path: str | Path,
        *,
        format: str = "jsonl",
        include: Include = "gold",
        curator: str | None = None,
    ) -> int:
        """Write the documents to a file, and return how many they are."""
        summary = exporting.export(
            self._store, path, format=format, include=include, curator=curator
        )
        return summary.documents

    def train(self) -> int:
        """Retrain the model, refresh the suggestions, and return the new version's number."""
        retrained = retrain.retrain(self._store)
        suggestions.refresh(self._store)
        return retrained.version

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
