"""From the definitions to pairs, senses and short forms, one glossary key at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from abbrev_core.expansion.glossary.library import sense_spelling
from abbrev_core.expansion.language.spellings import base_form, group_spellings
from abbrev_core.json_text import as_json
from abbrev_core.mining.versions import drop_outdated
from abbrev_core.mining.writer import Writer
from abbrev_core.progress import Progress
from abbrev_core.records import fold

_EXAMPLES, _SAMPLE, _SPELLINGS = 5, 200, 12
_PAIRS_A_JOB = 1500
_STAGE = "Counting"
# In the order of a hash, the first documents are a fair sample, however the input was cut up.
_DEFINITIONS = """
    SELECT form_key, identity, short_form, long_form, year, confidence, definitions.key, id
    FROM definitions JOIN documents ON documents.key = document ORDER BY form_key, identity
"""
Forms = tuple[str, str]
Row = tuple[Any, ...]
# Runs each function on a worker, whose state it is given, and yields the results in order.
RunJobs = Callable[[Iterable[Callable[[Any], Any]]], Iterator[Any]]


class _Tally(NamedTuple):
    """Of one pair. Its size does not grow with its documents."""

    wordings: dict[str, int]
    years: set[int]
    confidences: list[float]
    # For its first documents: the identity, the definition's key and the id.
    sample: list[tuple[int, int, str]]


class _Entry(NamedTuple):
    """All under one glossary key."""

    key: str
    documents: int
    pairs: dict[Forms, _Tally]
    # How many documents define just these several pairs.
    together: dict[tuple[Forms, ...], int]


def summarise(writer: Writer, run_jobs: RunJobs, progress: Progress) -> None:
    """In one transaction, so that a file keeps its last summary until the next is whole."""
    conn = writer.conn
    progress(_STAGE, None)
    with writer.transaction():
        drop_outdated(writer)
        for table in ("pairs", "senses", "short_forms"):
            conn.execute(f"DELETE FROM {table}")
        total, done, last_sense = writer.value("SELECT count(*) FROM definitions"), 0, 0
        jobs = (partial(_rows_of, chunk) for chunk in _chunks(conn.execute(_DEFINITIONS)))
        for short_forms, senses, pairs in run_jobs(jobs):
            conn.executemany("INSERT INTO short_forms VALUES (?, ?, ?, ?, ?)", short_forms)
            conn.executemany(f"INSERT INTO senses VALUES (NULL{', ?' * 11})", senses)
            conn.executemany(f"INSERT INTO pairs VALUES ({'?, ' * 7}? + {last_sense})", pairs)
            last_sense, done = last_sense + len(senses), done + sum(pair[2] for pair in pairs)
            progress(_STAGE, done / total)
        conn.execute("INSERT INTO senses_fts (senses_fts) VALUES ('rebuild')")
        conn.execute("UPDATE status SET finished = 1, documents = (SELECT count(*) FROM documents)")


def _chunks(definitions: Iterable[Row]) -> Iterator[list[Row]]:
    """Entries as plain tuples, which are much quicker to send to a worker."""
    chunk, size = [], 0
    for key, rows in groupby(definitions, itemgetter(0)):
        chunk.append(entry := _tally(key, rows))
        if (size := size + len(entry[2])) >= _PAIRS_A_JOB:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _tally(key: str, definitions: Iterable[Row]) -> Row:
    pairs: dict[Forms, Row] = {}
    together: dict[tuple[Forms, ...], int] = {}
    documents = 0
    for identity, rows in groupby(definitions, itemgetter(1)):
        documents += 1
        defined = []
        for _, _, short_form, long_form, year, confidence, definition, id_ in rows:
            defined.append(forms := (short_form, fold(long_form)))
            if forms not in pairs:
                pairs[forms] = {}, set(), [confidence], []
            wordings, years, highest, sample = pairs[forms]
            wordings[long_form] = wordings.get(long_form, 0) + 1
            if year:
                years.add(year)
            if confidence > highest[0]:
                highest[0] = confidence
            if len(sample) < _SAMPLE:
                sample.append((identity, definition, id_))
        if len(defined) > 1:
            together[tuple(defined)] = together.get(tuple(defined), 0) + 1
    return key, documents, pairs, together


def _rows_of(chunk: list[Row], _: object) -> tuple[list[Row], list[Row], list[Row]]:
    """Rows of the three tables. A pair refers to its sense by its place in this chunk."""
    short_forms: list[Row] = []
    senses: list[Row] = []
    pairs: list[Row] = []
    for key, documents, tallies, together in chunk:
        entry = _Entry(key, documents, {f: _Tally(*t) for f, t in tallies.items()}, together)
        found = _senses_of(entry)
        for sense, members in found:
            senses.append(sense)
            for forms in members:
                tally = entry.pairs[forms]
                count, wording = sum(tally.wordings.values()), _commonest(tally.wordings)
                pairs.append((forms[0], wording, count, *_evidence(tally), len(senses)))
        _, short_form, name, *_ = found[0][0]
        short_forms.append((key, short_form, documents, len(found), name))
    return short_forms, senses, pairs


def _commonest(counts: dict[str, int]) -> str:
    """In a tie, the one in lower case."""
    return min(counts, key=lambda words: (-counts[words], words.swapcase(), words))


def _evidence(tally: _Tally) -> Row:
    """The first and last year, some ids, and the highest confidence."""
    years = (min(tally.years), max(tally.years)) if tally.years else (None, None)
    examples = list({id_: None for _, _, id_ in tally.sample[: 2 * _EXAMPLES]})[:_EXAMPLES]
    return *years, as_json(examples), max(tally.confidences)


def _senses_of(entry: _Entry) -> list[tuple[Row, list[Forms]]]:
    """Each sense's row and its pairs, the commonest sense first."""
    counts: dict[str, int] = defaultdict(int)
    by_spelling = defaultdict(list)
    for forms, tally in sorted(entry.pairs.items()):
        spelling = sense_spelling(forms[0], _commonest(tally.wordings))
        counts[spelling] += sum(tally.wordings.values())
        by_spelling[spelling].append(forms)
    groups = group_spellings(counts)
    counted_twice = _counted_twice(entry, groups, by_spelling) if entry.together else {}
    senses = []
    for group in groups:
        members = [forms for spelling in group for forms in by_spelling[spelling]]
        written: dict[str, int] = defaultdict(int)
        for forms in members:
            written[base_form(forms[0])] += sum(entry.pairs[forms].wordings.values())
        tally = _joined([entry.pairs[forms] for forms in members])
        row = (
            *(entry.key, _commonest(written), group[0]),
            sum(written.values()) - counted_twice.get(group[0], 0),
            *_evidence(tally),
            as_json({spelling: counts[spelling] for spelling in group[:_SPELLINGS]}),
            as_json(written),
            as_json([definition for _, definition, _ in tally.sample]),
        )
        senses.append((row, members))
    return sorted(senses, key=lambda sense: -sense[0][3])


def _counted_twice(
    entry: _Entry, groups: list[list[str]], by_spelling: dict[str, list[Forms]]
) -> dict[str, int]:
    """By a sense's name: how far documents that define several of its pairs swell its count."""
    name_of = {f: group[0] for group in groups for words in group for f in by_spelling[words]}
    excess: dict[str, int] = defaultdict(int)
    for defined, documents in entry.together.items():
        for name, times in Counter(name_of[forms] for forms in defined).items():
            excess[name] += (times - 1) * documents
    return excess


def _joined(tallies: list[_Tally]) -> _Tally:
    if len(tallies) == 1:
        return tallies[0]
    _, years, confidences, samples = zip(*tallies, strict=True)
    return _Tally(
        {}, set().union(*years), [*chain(*confidences)], sorted(chain(*samples))[:_SAMPLE]
    )
