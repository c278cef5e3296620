"""Choosing the documents of a release, and counting what the project records about them."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.queries import help
from abbrev_core.project.store import Store
from abbrev_core.project.team.release.files import SCREENED, SPLITS
from abbrev_core.records import Document, Pair, fold
from abbrev_core.wording import counted


@dataclass(frozen=True)
class Splitter:
    seed: int = 1
    dev: float = 0.1
    test: float = 0.1
    # The folded texts of the reserved test set.
    reserved: frozenset[str] = field(default=frozenset(), repr=False)

    def __post_init__(self) -> None:
        if min(self.dev, self.test) < 0 or not self.dev + self.test <= 1:
            raise AbbrevError("The dev and test shares must lie between none and all, together too")

    def split_of(self, text: str) -> str:
        """It follows from the text alone, so equal texts share it and new ones never move it."""
        text = fold(text)
        if text in self.reserved:
            return "test"
        place = int.from_bytes(hashlib.sha256(f"{self.seed}\n{text}".encode()).digest()[:8]) / 2**64
        if place < self.dev:
            return "dev"
        return "test" if place >= 1 - self.test and not self.reserved else "train"

    @property
    def method(self) -> str:
        hashed = f"a hash of the text with seed {self.seed} sends {self.dev * 100:g}% to dev"
        if self.reserved:
            return f"The test split is the project's reserved test set. Of the rest, {hashed}."
        return f"Of the complete documents, {hashed} and {self.test * 100:g}% to test."


@dataclass
class Contents:
    # By split, and under `SCREENED`.
    parts: defaultdict[str, list[Document]] = field(default_factory=lambda: defaultdict(list))
    # The rest is about the splits alone.
    origins: Counter[str] = field(default_factory=Counter)
    # For each reader: their documents, and how many they read with each kind of help.
    readers: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    read_twice: int = 0
    # Documents, by the reason.
    left_out: Counter[str] = field(default_factory=Counter)

    def documents(self, *parts: str) -> int:
        return sum(len(self.parts[part]) for part in parts)

    def pairs(self, *parts: str) -> int:
        return sum(len(document.pairs) for part in parts for document in self.parts[part])

    def size(self, *parts: str) -> str:
        documents, pairs = self.documents(*parts), self.pairs(*parts)
        return f"{counted(documents, 'document')} with {counted(pairs, 'pair')}"

    @property
    def omissions(self) -> str:
        reasons = (f"{count:,} {why}" for why, count in sorted(self.left_out.items()) if count)
        return ", ".join(reasons) or "none"

    def __str__(self) -> str:
        splits = ", ".join(f"{self.documents(split):,} {split}" for split in SPLITS)
        apart = f"; screened, apart: {self.size(SCREENED)}" if self.parts[SCREENED] else ""
        return f"{self.size(*SPLITS)}: {splits}{apart}; left out: {self.omissions}"


def gather(store: Store, splitter: Splitter, progress: Progress) -> Contents:
    contents, influenced = Contents(), help.shown(store)
    keys = store.column(
        "SELECT key FROM listed WHERE status = 'complete' OR screened OR excluded ORDER BY id"
    )
    contents.left_out["not complete"] = store.value("SELECT count(*) FROM listed") - len(keys)
    for done, entry in enumerate(entries.load(store, keys, suggestions=False)):
        progress("Gathering the gold", done / len(keys))
        is_read = entry.document.status == "complete"
        chosen = (gold.gold_of if is_read else gold.screened_of)(entry.document)
        if isinstance(chosen, str):
            contents.left_out[chosen] += 1
        else:
            contents.parts[splitter.split_of(chosen.text) if is_read else SCREENED].append(chosen)
            if is_read:
                _count(contents, entry, influenced)
    _keep_held_out_texts_unseen(contents, splitter)
    return contents


def _keep_held_out_texts_unseen(contents: Contents, splitter: Splitter) -> None:
    """People train on the screened documents, so no dev or test text may be among them."""
    parts = contents.parts
    held_out = splitter.reserved | {fold(d.text) for d in (*parts["dev"], *parts["test"])}
    free = [document for document in parts[SCREENED] if fold(document.text) not in held_out]
    contents.left_out["screened, with a dev or test text"] = len(parts[SCREENED]) - len(free)
    parts[SCREENED] = free


def _count(contents: Contents, entry: Entry, influenced: set[tuple[int, str]]) -> None:
    document = entry.document
    contents.read_twice += len(gold.completers(document)) > 1
    for review in (review for review in document.reviews if review.complete):
        model = {"blind"} if review.blind else set(review.help) - {"colleagues"}
        contents.readers[review.curator].update(
            model or {"not recorded"},
            documents=1,
            colleagues=help.saw_colleagues(review, entry.key, influenced),
        )
    for site in gold.sites(document):
        for pair in site.gold:
            contents.origins.update(_origins(document, site, pair))


def _origins(document: Document, site: gold.Site, pair: Pair) -> Counter[str]:
    """How a gold pair came about, going by the decisions of all who completed its document."""
    voters = gold.completers(document)
    votes = [v for v in gold.kept(site.decisions) if v.spans == pair.spans and v.curator in voters]
    return Counter(
        suggested=any(v.status == "accepted" and v.confidence is not None for v in votes),
        bulk=any(vote.bulk for vote in votes),
        blind=any(vote.blind for vote in votes),
        adjudicated=bool(site.disagreement),
    )
