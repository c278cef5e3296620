"""A model as a file of its own, to carry from one project to another."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Annotated

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats.streams.output import refuse_database, whole_file
from abbrev_core.json_text import as_json
from abbrev_core.project.models import details, scores, versions
from abbrev_core.project.models.comparison import Comparison
from abbrev_core.project.models.details import Details
from abbrev_core.project.models.scores import Contender
from abbrev_core.project.models.training import NewModel
from abbrev_core.project.store import Store, is_project

SUFFIX = ".abbrevmodel"
_ABOUT = "about.json"

_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_Counts = tuple[_Count, _Count, _Count, _Count, _Count]


class _Identifier(msgspec.Struct):
    words: _Counts
    acronyms: _Counts
    taught: dict[str, bool]

    def __post_init__(self) -> None:
        if any(max(counts) > counts[0] for counts in (self.words, self.acronyms)):
            raise ValueError("a feature is counted more often than its words")


class _About(msgspec.Struct):
    """What the file holds beside the extractor: its training size, and the acronym identifier."""

    documents: _Count = 0
    pairs: _Count = 0
    rejections: _Count = 0
    identifier: _Identifier | None = None


def export(store: Store, number: int, path: str | Path) -> None:
    if is_project(path):
        raise AbbrevError(f"{path}: names a project; a model's file ends in {SUFFIX}")
    version = versions.find(store, number)
    described, identifier = details.of(store, version), version.details.get("identifier")
    about = _About(described.documents, described.pairs, described.rejections)
    about.identifier = msgspec.json.decode(identifier, type=_Identifier) if identifier else None
    data = io.BytesIO(versions.load(store, number).to_bytes())
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr(_ABOUT, msgspec.json.encode(about))
    refuse_database(path)
    with whole_file(path) as stream:
        stream.write(data.getvalue())


def read(store: Store, path: str | Path) -> NewModel:
    """The file's model, compared with the active one. `retrain.keep` adds it to the project."""
    model, about = _read(Path(path))
    active = versions.active_version(store)
    rivals = [Contender(model, {}), Contender.stored(store, active)]
    new, old = scores.measure(store, rivals, scores.gold_documents(store))
    described = Details(
        about.documents,
        about.pairs,
        about.rejections,
        previous=versions.uid(store, active),
        loaded_from=Path(path).name.encode(errors="replace").decode(),
    )
    stored = described.as_stored()
    if about.identifier:
        stored["identifier"] = as_json(about.identifier)
    portable = versions.Portable(model.to_bytes(), stored)
    return NewModel(model, portable, described, new, Comparison.of(old, new))


def _read(path: Path) -> tuple[Model, _About]:
    if is_project(path):
        raise AbbrevError(f"{path}: is a project; export its model on its Model page first")
    try:
        data = path.read_bytes()
        model = Model.from_bytes(data)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            about = archive.read(_ABOUT) if _ABOUT in archive.namelist() else b"{}"
        # A model that cannot run is found out before the project depends on it.
        Engine(model)
        return model, msgspec.json.decode(about, type=_About)
    except OSError as error:
        raise AbbrevError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, zipfile.BadZipFile, zlib.error, ValueError, RuntimeError) as error:
        raise AbbrevError(f"{path}: the model is damaged") from error
    except AbbrevError as error:
        raise AbbrevError(f"{path}: {error}") from error
