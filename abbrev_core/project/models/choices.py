"""What curators say outright of the rules: bans, and rules that they have deleted.

These are the project's, not one model's, so that no retraining brings a deleted rule back.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction.rules import KINDS_OF_PAIR, Rule
from abbrev_core.extraction.training.examples import gold_pairs
from abbrev_core.extraction.training.retrain import Choices
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import choices, entries
from abbrev_core.project.ledger.pooling import OURS
from abbrev_core.project.models import details, versions
from abbrev_core.project.store import Store
from abbrev_core.wording import counted

_BANNED, _DELETED = "banned kinds", "deleted rules"
_EXAMPLES = 8
_WORDING = {
    "ban": "Leave out {0}",
    "substitution": "“{0}” may stand for “{1}”",
    "function word": "“{0}” is a small word, like “of”",
    "suggest": "Suggest {0} = {1}",
    "leave out": "Leave out {0} = {1}",
}


@dataclass(frozen=True)
class ListedRule:
    rule: Rule
    state: Literal["proposed", "in use", "deleted"]

    def __str__(self) -> str:
        return wording(self.rule)


def wording(rule: Rule) -> str:
    short = rule.short.upper() if rule.sort == "substitution" else rule.short
    return _WORDING[rule.sort].format(short, rule.long)


def in_force(store: Store) -> Choices:
    banned = choices.read(store, _BANNED, [])
    deleted = choices.read(store, _DELETED, frozenset(), frozenset[Rule])
    return Choices(tuple(kind for kind in banned if kind in KINDS_OF_PAIR), deleted)


def listed(store: Store) -> list[ListedRule]:
    """Bans that await an answer, the rules of the active model, and the deleted ones."""
    version = versions.find(store, versions.active_version(store))
    in_use, deleted = versions.load(store, version.number).listed_rules(), in_force(store).deleted
    bans = (Rule("ban", kind) for kind in details.of(store, version).proposed_bans)
    return [
        *(ListedRule(ban, "proposed") for ban in bans if ban not in deleted and ban not in in_use),
        *(ListedRule(rule, "in use") for rule in in_use),
        *(ListedRule(rule, "deleted") for rule in sorted(deleted.difference(in_use))),
    ]


def choose(store: Store, *, use: Collection[Rule] = (), delete: Collection[Rule] = ()) -> None:
    """Accept bans or restore rules, and delete others. It takes effect at the next training."""
    bans = [rule.short for rule in use if rule.sort == "ban"]
    if unknown := set(bans) - KINDS_OF_PAIR.keys():
        raise AbbrevError(f"{min(unknown)}: no such kind; the kinds are {'; '.join(KINDS_OF_PAIR)}")
    with store.writing():
        before = in_force(store)
        kinds = dict.fromkeys((*before.banned_kinds, *bans))
        choices.write(store, _BANNED, [kind for kind in kinds if Rule("ban", kind) not in delete])
        choices.write(store, _DELETED, sorted(before.deleted.difference(use).union(delete)))


def effect_of_ban(store: Store, kind: str, progress: Progress = silent) -> str:
    """What banning this kind would remove, in words."""
    is_of_kind, removed, kept = KINDS_OF_PAIR[kind], Counter[str](), 0
    keys = entries.listed_keys(store, "open OR kept")
    for done, entry in enumerate(entries.load(store, keys)):
        progress("Counting suggestions", done / len(keys))
        ours_alone = (p for p in entry.open_suggestions if p.sources in ((), (OURS,)))
        removed.update("{} = {}".format(*p.forms) for p in ours_alone if is_of_kind(p))
        kept += sum(map(is_of_kind, gold_pairs(entry.document)))
    examples = f": {some_of(pair for pair, _ in removed.most_common())}" if removed else ""
    accepted = f" Curators have accepted {counted(kept, 'such pair')}; decisions stay." * bool(kept)
    return f"A ban would remove {counted(removed.total(), 'open suggestion')}{examples}.{accepted}"


def some_of(items: Iterable[str], most: int = _EXAMPLES) -> str:
    found = list(items)
    return "; ".join(found[:most]) + f"; and {len(found) - most:,} more" * (len(found) > most)
