"""The Python interface. What is public here keeps working in every later release."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.fields.citation import id_from_text
from abbrev_core.formats.read import read_stream
from abbrev_core.mining.mined_file import MinedFile
from abbrev_core.project import exporting, retrain
from abbrev_core.project.exporting import Include
from abbrev_core.project.glossary.libraries import Libraries
from abbrev_core.project.importing import importer
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.store import Store, is_project
from abbrev_core.project.systems import outputs
from abbrev_core.records import Document, Mention, Pair
from abbrev_core.vocabularies import load_linker
from abbrev_core.vocabularies.documents import DocumentLinker

OneOrMore = str | Path | Iterable[str | Path] | None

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


def load_engine(
    source: Model | str | Path = "default", lexicon: str | Path | None = None
) -> Engine:
    """`lexicon` is a mined file, whose pairs the model then knows beside its own."""
    known_pairs = MinedFile(lexicon).checked().known_pairs if lexicon else None
    return Engine(source if isinstance(source, Model) else load_model(source), known_pairs)


def read(
    path: str | Path,
    *,
    format: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
    skipped: list[str] | None = None,
) -> Iterator[Document]:
    """The documents of a file, a folder or an archive in any format, as they are read.

    A bad record raises `AbbrevError`, unless a list is given as `skipped` to take its message.
    """
    if is_project(path):
        raise AbbrevError(f"{path}: is a project; use Project.open(path).documents()")
    report = None if skipped is None else ReadReport(problems=skipped)
    return read_documents(path, report, format=format, text_column=text_column, encoding=encoding)


def _listed(given: OneOrMore) -> list[str | Path]:
    return [given] if isinstance(given, str | Path) else list(given or ())


def _as_document(item: Document | str) -> Document:
    if isinstance(item, str):
        return Document(id_from_text(item.encode(errors="replace").decode()), item)
    if not isinstance(item, Document):
        raise TypeError(f"a document is a Document or a string, not {type(item).__name__}")
    return item


def _checked(given: Iterable[Document | str], report: ReadReport) -> Iterator[Document]:
    """Through the JSONL reader, so that a document made by hand meets the checks of any other."""
    for number, item in enumerate(given, 1):
        try:
            line = io.BytesIO(jsonl.as_lines([document := _as_document(item)]))
            [checked] = read_stream(line, f"document {number}", report, format="jsonl")
            yield replace(checked, local_id=document.local_id)
        except AbbrevError as error:
            report.problems.append(str(error).replace(": line 1: ", ": ", 1))
        except UnicodeError:
            report.problems.append(f"document {number}: holds half of a character (a surrogate)")


class Extractor:
    """Finds the abbreviations that texts define. Get one from `Extractor.load`."""

    def __init__(self, _engine: Engine, _linker: DocumentLinker) -> None:
        self._engine, self._linker = _engine, _linker

    @classmethod
    def load(
        cls,
        model: str | Path = "default",
        *,
        lexicon: str | Path | None = None,
        link: bool = False,
        vocabulary: OneOrMore = None,
    ) -> Self:
        """`model` is "default", "hmm", or the path of a project or of an exported model.

        `lexicon` is the path of a mined file. With `link`, a pair gets a `concept` of MeSH or HGNC
        where one fits. `vocabulary` links to others: built-in ones by name, or files.
        """
        linker = DocumentLinker(load_linker(link, _listed(vocabulary)))
        return cls(load_engine(model, lexicon), linker)

    def extract(self, text: str | Document) -> list[Pair]:
        return self.extract_many([text])[0]

    def extract_many(self, texts: Iterable[str | Document]) -> list[list[Pair]]:
        """The pairs of each text, found on one thread."""
        found = self._engine.extract_many(
            [each.text_with_breaks if isinstance(each, Document) else each for each in texts]
        )
        return list(map(self._linker.pairs, found))


class Expander:
    """Finds every acronym of a text, and what it stands for. Get one from `Expander.load`."""

    def __init__(self, _libraries: Libraries, _linker: DocumentLinker) -> None:
        self._libraries, self._linker = _libraries, _linker

    @classmethod
    def load(
        cls, library: OneOrMore = None, *, link: bool = False, vocabulary: OneOrMore = None
    ) -> Self:
        """`library` is a mined file, a project, a dictionary, a file of documents, or several.

        `link` and `vocabulary` are as for `Extractor.load`.
        """
        linker = load_linker(link, _listed(vocabulary))
        libraries = Libraries.load(_listed(library))
        return cls(libraries, DocumentLinker(linker, libraries.layers))

    def expand(self, text: str | Document) -> list[Mention]:
        """In text order. A mention's `expansion` is None where no meaning is likely enough."""
        return self.expand_many([text])[0]

    def expand_many(self, texts: Iterable[str | Document]) -> list[list[Mention]]:
        documents = self._libraries.with_mentions(map(_as_document, texts))
        return [list(self._linker.document(document).mentions) for document in documents]

    def close(self) -> None:
        """Let go of the project or the mined files that it reads."""
        self._libraries.close()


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
        self,
        path: str | Path,
        *,
        curator: str | None = None,
        complete: bool = False,
        suggestions: str | None = None,
    ) -> list[str]:
        """Add a file's documents and decisions. Returns a line for each record that is skipped.

        With `suggestions`, the pairs are what the system of that name has found, and replace those
        that it had here. A pair that is not in its text then gets a line too.
        """
        if suggestions is not None:
            if curator or complete:
                raise AbbrevError("suggestions have no curator, and complete no document")
            return outputs.import_files(self._store, [path], suggestions).left_out
        summary = importer.import_file(self._store, path, curator=curator, complete=complete)
        return summary.left_out

    def add(
        self,
        documents: Iterable[Document | str] | Document | str,
        *,
        curator: str | None = None,
        complete: bool = False,
    ) -> list[str]:
        """As `import_file`, for documents or plain texts. None is added twice."""
        given = [documents] if isinstance(documents, str | Document) else documents
        report = ReadReport()
        summary = importer.import_documents(
            *(self._store, _checked(given, report), "Python"),
            curator=curator,
            complete=complete,
            report=report,
        )
        return summary.left_out

    def documents(self, include: Include = "all", curator: str | None = None) -> Iterator[Document]:
        """The documents that `export` would write."""
        # On a connection of its own, so that the project can be changed during the loop.
        with Store(self._store.path) as store:
            yield from exporting.selected(store, exporting.ExportSummary(), include, curator)

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        include: Include = exporting.FINISHED,
        curator: str | None = None,
    ) -> int:
        """Write the documents to a file, and return how many they are."""
        summary = exporting.export(
            self._store, path, format=format, include=include, curator=curator
        )
        return summary.documents

    def remove_suggestions(self, system: str) -> None:
        """Take out what a system has suggested. Decisions stay."""
        outputs.remove(self._store, system)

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
