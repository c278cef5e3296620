"""Choosing the documents of a release, and counting what the project records about them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.ledger import curators, entries, state
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.queries import help
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.project.store import Store
from abbrev_core.project.team.release import senses
from abbrev_core.project.team.release.files import SCREENED, SPLITS, Reading
from abbrev_core.project.team.release.splits import Placement
from abbrev_core.records import Document, Pair
from abbrev_core.wording import counted


@dataclass
class Contents:
    # By split, and under `SCREENED`.
    parts: defaultdict[str, list[Document]] = field(default_factory=lambda: defaultdict(list))
    # By curator: the documents that they completed, with their own pairs, be those gold or not.
    layers: defaultdict[str, list[tuple[Document, Reading]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # By split: the documents with a sense of a use, be their pairs finished or not.
    uses: defaultdict[str, list[Document]] = field(default_factory=lambda: defaultdict(list))
    # Uses, by the reason.
    uses_left_out: Counter[str] = field(default_factory=Counter)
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
        if with_uses := sum(map(len, self.uses.values())):
            apart += f"; senses of uses in {counted(with_uses, 'document')}"
        return f"{self.size(*SPLITS)}: {splits}{apart}; left out: {self.omissions}"


def gather(store: Store, placement: Placement, progress: Progress) -> Contents:
    contents, influenced = Contents(), help.shown(store)
    links = Links.read(store)
    own_links = {name: Links.read(store, id_) for name, id_ in curators.ids(store).items()}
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
        elif entry.key in placement.left_out:
            contents.left_out[placement.left_out[entry.key]] += 1
        elif entry.key not in placement.parts:
            raise MalformedValue(
                f"document {entry.document.id}: its summary does not fit its decisions"
            )
        else:
            contents.parts[placement.parts[entry.key]].append(links.put_into(entry.key, chosen))
            if is_read:
                _count(contents, entry, influenced)
        if not gold.is_excluded(entry.document):
            _add_layers(contents, entry, placement.parts.get(entry.key), influenced, own_links)
    _add_uses(contents, store, placement, links)
    # A single curator's layer is the gold itself.
    if len(contents.layers) == 1:
        contents.layers.clear()
    return contents


def _add_uses(contents: Contents, store: Store, placement: Placement, links: Links) -> None:
    keys = placement.uses.keys() & state.owners(store, "mention").keys()
    loaded = entries.load(store, keys, suggestions=False)
    for entry in sorted(loaded, key=lambda entry: entry.document.id):
        document, found = entry.document, gold.senses_of(entry.document)
        answered = replace(document, pairs=(), mentions=found.uses, status="started")
        if senses.has_instances(answered):
            contents.uses[placement.uses[entry.key]].append(links.put_into(entry.key, answered))
        contents.uses_left_out += Counter(
            {
                "in dispute": found.disputed,
                "that not every reader has decided": found.unfinished,
                "of which one cannot tell the sense": sum(use.cannot_tell for use in found.uses),
            }
        )


def _add_layers(
    contents: Contents,
    entry: Entry,
    split: str | None,
    influenced: set[tuple[int, str]],
    own_links: dict[str, Links],
) -> None:
    for review in (review for review in entry.document.reviews if review.complete):
        own = gold.only_by(entry.document, review.curator)
        own = own_links[review.curator].put_into(entry.key, own)
        is_independent = not help.saw_colleagues(review, entry.key, influenced)
        reading = Reading(review.curator, split, is_independent)
        contents.layers[review.curator].append((replace(own, pairs=gold.kept(own.pairs)), reading))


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
