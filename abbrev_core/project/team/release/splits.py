"""Which split each document of a release is in. A released document keeps its split."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.hashes import text_sha256
from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import choices, commands, entries, papers, shapes, state
from abbrev_core.project.ledger.shapes import Split, StoredSplit
from abbrev_core.project.ledger.slots import PROJECT, Slot
from abbrev_core.project.models.scores import FEWEST_PAIRS
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.project.team.release.files import SCREENED, SPLITS
from abbrev_core.records import fold
from abbrev_core.wording import counted

_CHOICE = "release splits"


@dataclass(frozen=True)
class Splitter:
    """How the documents that have no split yet are dealt."""

    seed: int = 1
    dev: float = 0.1
    test: float = 0.1
    # The order to deal the released documents too.
    resplit: bool = False

    def __post_init__(self) -> None:
        if min(self.dev, self.test) < 0 or not self.dev + self.test <= 1:
            raise AbbrevError("The dev and test shares must lie between none and all, together too")

    def split_of(self, text: str) -> Split:
        place = int(text_sha256(f"{self.seed}\n{text}")[:16], 16) / 2**64
        return "dev" if place < self.dev else "test" if place >= 1 - self.test else "train"


def last_splitter(store: Store) -> Splitter:
    return Splitter(*choices.read(store, _CHOICE, ()))


class _Finished(NamedTuple):
    key: int
    is_read: bool
    pairs: int


@dataclass
class Placement:
    """Where the finished documents go, by key."""

    splitter: Splitter
    has_test_set: bool
    # A split, or `SCREENED`.
    parts: dict[int, str] = field(default_factory=dict)
    # The split of each document that has answers for uses.
    uses: dict[int, Split] = field(default_factory=dict)
    # The reason.
    left_out: dict[int, str] = field(default_factory=dict)
    pairs: Counter[str] = field(default_factory=Counter)
    # What the project is to remember.
    splits: dict[int, StoredSplit] = field(default_factory=dict)
    # Of the documents in `parts`: those that leave a released split now,
    # and those that the seed, the shares or the test set would put elsewhere.
    moved: int = 0
    held_back: int = 0

    @property
    def sizes(self) -> str:
        documents = Counter(self.parts.values())
        return ", ".join(
            f"{documents[split]:,} {split} ({counted(self.pairs[split], 'pair')})"
            for split in SPLITS
        )

    @property
    def small_test_split(self) -> str:
        """A sentence if the test split is too small to score on, and otherwise nothing."""
        if self.pairs["test"] >= FEWEST_PAIRS or not (self.has_test_set or self.splitter.test):
            return ""
        held = f"only {counted(self.pairs['test'], 'pair')}" if self.pairs["test"] else "no pair"
        return f"The test split has {held}; a score on fewer than {FEWEST_PAIRS} says little."

    @property
    def warnings(self) -> list[str]:
        """What to know before the release is written."""
        found = []
        if self.small_test_split:
            advice = (
                "Reserve and read more" if self.has_test_set else "Raise its share, or read more"
            )
            found.append(f"{self.small_test_split} {advice} documents.")
        if self.held_back:
            held_back = counted(self.held_back, "document")
            found.append(
                f"The seed, the shares or the test set would move {held_back} of an earlier "
                "release. Nothing moves without the order to split afresh."
            )
        if self.moved:
            found.append(
                f"This moves {counted(self.moved, 'document')} of an earlier release to another "
                "split, and the data card says so."
            )
        return found

    @property
    def method(self) -> str:
        """For the data card."""
        splitter = self.splitter
        hashed = f"hash of the text with seed {splitter.seed} sends {splitter.dev * 100:g}% to dev"
        if self.has_test_set:
            lines = [f"The project's reserved test set goes to test. Of the rest, a {hashed}."]
        else:
            lines = [f"A {hashed} and {splitter.test * 100:g}% to test."]
        if self.held_back:
            lines.append(
                f"That does not hold for {counted(self.held_back, 'document')}, whose split is "
                "that of an earlier release."
            )
        lines += ["All the texts of one paper are in one split.", self.small_test_split]
        own = (self.splits[key] for key in self.uses)
        if moves := Counter((earlier, each.split) for each in own for earlier in each.earlier):
            listed = ", ".join(
                f"{n:,} from {old} to {new}" for (old, new), n in sorted(moves.items())
            )
            lines.append(
                f"**Documents have been moved** since earlier releases: {listed}. Do not score a "
                "model on this release if it was trained on an earlier one."
            )
        return "\n".join(filter(None, lines))


class Splits:
    """One state of a project, which can be dealt in several ways."""

    def __init__(self, store: Store) -> None:
        with store.snapshot():
            self._twins = papers.of_twins(store)
            self._reserved = set(map(self._paper, entries.listed_keys(store, "reserved")))
            self.released: dict[int, StoredSplit] = {
                each.slot.document: shapes.read_value("split", each.value)
                for each in state.decisions(store, "split")
            }
            usable = "NOT excluded AND NOT disputed"
            rows = store.rows(
                "SELECT key, status = 'complete', kept FROM listed "
                f"WHERE {usable} AND (status = 'complete' OR screened)"
            )
            read = _texts(store, f"{usable} AND status = 'complete'")
            finished = as_json([*state.owners(store, "uses finished")])
            self._uses_finished = _texts(store, f"NOT excluded AND key {AMONG}", finished)
        self._finished = [_Finished(*row) for row in rows]
        # The text whose hash deals each paper that has been read.
        self._texts = {
            self._paper(key): text
            for text, key in sorted(((fold(text), key) for key, text in read.items()), reverse=True)
        }
        # A paper with neither pairs read nor screened is dealt by the text of its finished uses.
        with_pairs = {self._paper(each.key) for each in self._finished}
        for text, key in sorted((fold(text), key) for key, text in self._uses_finished.items()):
            if self._paper(key) not in with_pairs:
                self._texts.setdefault(self._paper(key), text)

    def _paper(self, key: int) -> int:
        return self._twins.get(key, key)

    def _dealt(self, paper: int, splitter: Splitter) -> Split:
        """People train on screened documents, so those count as train."""
        if paper in self._reserved:
            return "test"
        split = splitter.split_of(self._texts[paper]) if paper in self._texts else "train"
        return "train" if split == "test" and self._reserved else split

    def _released_papers(self) -> dict[int, Split]:
        """Where an old release had a paper in two splits, the one that is held out counts."""
        ordered = sorted(self.released.items(), key=lambda each: SPLITS.index(each[1].split))
        return {self._paper(key): stored.split for key, stored in ordered}

    def place(self, splitter: Splitter) -> Placement:
        placement = Placement(splitter, bool(self._reserved))
        fixed = {} if splitter.resplit else self._released_papers()
        placed: dict[int, Split] = {}
        for key, is_read, pairs in self._finished:
            paper, before = self._paper(key), self.released.get(key)
            dealt = self._dealt(paper, splitter)
            split = fixed.get(paper, dealt)
            moves = before is not None and before.split != split
            if not is_read and split != "train":
                placement.left_out[key] = "screened, of a dev or test paper"
            elif moves and not splitter.resplit:
                placement.left_out[key] = "of a paper that was released in two splits"
            else:
                part = placement.parts[key] = split if is_read else SCREENED
                placement.pairs[part] += pairs
                placement.moved += moves
                placement.held_back += is_read and split != dealt
                placed[paper] = split
        placement.uses = {key: placed[self._paper(key)] for key in placement.parts}
        for key in self._uses_finished.keys() - placement.parts.keys():
            paper, before = self._paper(key), self.released.get(key)
            split = fixed.get(paper) or self._dealt(paper, splitter)
            if splitter.resplit or before is None or before.split == split:
                placement.uses[key] = placed[paper] = split
                placement.moved += before is not None and before.split != split
        # A text that is not in this release follows its paper when that is dealt afresh.
        for key in (*placement.uses, *(self.released if splitter.resplit else ())):
            if now := placed.get(self._paper(key)):
                placement.splits[key] = _after(self.released.get(key), now)
        return placement


def _after(before: StoredSplit | None, split: Split) -> StoredSplit:
    earlier: Iterable[Split] = (*before.earlier, before.split) if before else ()
    return StoredSplit(split, tuple(sorted({*earlier} - {split})))


def remember(store: Store, placement: Placement) -> None:
    splitter = placement.splitter
    choices.write(store, _CHOICE, (splitter.seed, splitter.dev, splitter.test))
    splits = placement.splits.items()
    commands.note(store, {Slot(key, PROJECT, "split"): as_json(each) for key, each in splits})


def _texts(store: Store, condition: str, *parameters: str) -> dict[int, str]:
    found = entries.bare_documents(store, entries.listed_keys(store, condition, *parameters))
    return {key: document.text for key, document in found.items()}
