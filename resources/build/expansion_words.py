"""Remake the word lists and vectors, the WordNet table and the identifier in resources/expansion.

    python resources/build/expansion_words.py ../shared/data

Needs scipy, and Debian's wamerican, wordnet-base and wordnet-sense-index.
"""

import gzip
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from expansion_corpus import passage_spans, read_corpus
from scipy import sparse
from scipy.sparse import linalg

from abbrev_core.expansion.acronyms.finder import WORD, labelled_words
from abbrev_core.expansion.acronyms.identifier import Identifier
from abbrev_core.expansion.language.surroundings import tokens, unit_rows
from abbrev_core.expansion.language.words import STOP_WORDS, starts_sentence, write_resource
from abbrev_core.json_text import decode, encode
from abbrev_core.paths import resource_path

WORDNET = Path("/usr/share/wordnet")
WAMERICAN = Path("/usr/share/dict/american-english")
LABELS = Path(__file__).with_name("expansion_labels.tsv")
PASSAGES_FOR_A_VECTOR = 7
DIMENSIONS = 128


def read_abstracts(data: Path) -> dict[str, str]:
    with gzip.open(data / "abstracts.jsonl.gz") as lines:
        return {row["id"]: f"{row['title']}\n{row['abstract']}" for row in map(decode, lines)}


def wordnet_rows(name: str) -> Iterator[list[str]]:
    for line in (WORDNET / name).read_text().splitlines():
        if not line.startswith(" "):
            yield line.partition(" | ")[0].split()


def write_word_lists(texts: list[str]) -> None:
    lemmas = set(WAMERICAN.read_text().split())
    for part in ("noun", "verb", "adj", "adv"):
        for row in wordnet_rows(f"data.{part}"):
            lemmas.update(lemma.partition("(")[0] for lemma in row[4 : 4 + 2 * int(row[3], 16) : 2])
    written = Counter(
        word[0]
        for text in texts
        for word in re.compile(r"\b[A-Za-z]{2,}\b").finditer(text, text.index("\n"))
        if not word[0].istitle() or not starts_sentence(text, word.start())
    )
    # In abstracts "aids" and "pet" are mostly written in capitals, and so are no ordinary words.
    words = {
        word
        for word in lemmas
        if word.isalpha()
        and word.islower()
        and (len(word) > 4 or word in STOP_WORDS or written[word.upper()] <= max(written[word], 4))
    }
    names = {
        word
        for word in (*lemmas, *written)
        if word.isalpha()
        and word.istitle()
        and written[word] >= 4 * written[word.lower()]
        and (word.lower() not in words or written[word] > 4)
        and (word in lemmas or written[word] > 1)
    }
    write_resource("words.txt", "\n".join(sorted(words)).encode())
    write_resource("names.txt", "\n".join(sorted(names)).encode())


def write_frequencies(texts: list[str]) -> list[str]:
    counts = Counter(word for text in texts for word in set(tokens(text)) if word[0] > "9")
    counts |= Counter(dict.fromkeys(STOP_WORDS, len(texts)))
    words = sorted((w for w in counts if counts[w] > 2), key=lambda word: (-counts[word], word))
    table = {"documents": len(texts), "words": {word: counts[word] for word in words}}
    write_resource("frequencies.json", encode(table))
    return [word for word in words if counts[word] >= PASSAGES_FOR_A_VECTOR]


def write_vectors(texts: list[str], words: list[str]) -> None:
    """The main axes of how much more often than chance two words share a passage."""
    number = {word: index for index, word in enumerate(words)}
    cells = [
        (row, number[word])
        for row, text in enumerate(texts)
        for word in sorted(number.keys() & tokens(text))
    ]
    holds = sparse.csr_array((np.ones(len(cells), np.float32), tuple(zip(*cells, strict=True))))
    frequency = holds.sum(axis=0)
    contexts = slice(len(STOP_WORDS) + 60, 12_000)
    blocks = []
    for start in range(0, len(words), 2000):
        together = (holds[:, start : start + 2000].T @ holds[:, contexts]).tocoo()
        expected = frequency[start + together.row] * frequency[contexts][together.col] / len(texts)
        information = np.log((together.data + 0.5) / (expected + 0.5))
        together.data = np.where(information > 0.5, information, 0)
        together.eliminate_zeros()
        blocks.append(together)
    table = sparse.vstack(blocks, "csr")
    table = sparse.diags_array(1 / (linalg.norm(table, axis=1) + 1e-6)) @ table
    axes, strengths, _ = linalg.svds(table, DIMENSIONS + 1, rng=0)
    # The strongest axis, which is the last, says little but how common a word is.
    vectors = unit_rows((axes * strengths**0.5)[:, :-1])
    stored = io.BytesIO()
    np.save(stored, np.round(vectors * 30).astype(np.int8))
    write_resource("vectors.npy", stored.getvalue())


def write_wordnet() -> None:
    rows = list(wordnet_rows("data.noun"))
    number = {row[0]: index for index, row in enumerate(rows)}
    hypernyms = [
        [number[row[i + 1]] for i, field in enumerate(row) if field in ("@", "@i")] for row in rows
    ]
    # Most synsets were never seen in WordNet's tagged corpus, so each starts from a count of one.
    own = [1] * len(rows)
    nouns: dict[str, list[int]] = {}
    for key, offset, _, count in wordnet_rows("index.sense"):
        lemma, _, position = key.partition("%")
        if position.startswith("1"):
            own[number[offset]] += int(count)
            if lemma.isalpha():
                nouns.setdefault(lemma, []).append(number[offset])

    @cache
    def ancestors(synset: int) -> frozenset[int]:
        return frozenset({synset}).union(*map(ancestors, hypernyms[synset]))

    counts = [0] * len(rows)
    for synset, seen in enumerate(own):
        for ancestor in ancestors(synset):
            counts[ancestor] += seen
    table = {"nouns": nouns, "hypernyms": hypernyms, "counts": counts}
    write_resource("wordnet.json", encode(table))


def write_identifier(abstracts: dict[str, str]) -> None:
    identifier = Identifier()
    for line in LABELS.read_text().splitlines()[1:]:
        pmid, *acronyms = line.split()
        text = abstracts[pmid]
        spans = [word.span() for word in WORD.finditer(text) if word[0] in acronyms]
        identifier = identifier.trained(labelled_words(text, spans))
    resource_path("expansion/identifier.json").write_text(identifier.to_json() + "\n")


def write_notices() -> None:
    for package, name in (("wordnet-base", "WORDNET"), ("wamerican", "WAMERICAN")):
        notice = Path(f"/usr/share/doc/{package}/copyright").read_bytes()
        resource_path(f"expansion/{name}-NOTICE.txt").write_bytes(notice)


if __name__ == "__main__":
    abstracts = read_abstracts(Path(sys.argv[1]))
    write_word_lists(list(abstracts.values()))
    whole = (document.text for document in read_corpus(Path(sys.argv[1])))
    texts = [text[start:end] for text in whole for start, end in passage_spans(text)]
    write_vectors(texts, write_frequencies(texts))
    write_wordnet()
    write_identifier(abstracts)
    write_notices()
