"""`abbrev mine` at two sizes ten times apart, on one core and on two, beside Ab3P.

python tests/benchmarks/mining.py [abstracts|articles] [the larger size]

The abstracts are the reference ones under new PMIDs. Half of them gain an invented definition,
so that the distinct pairs grow with the size as they do in a real literature.
"""

import gzip
import io
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pyab3p

from abbrev_core.formats import read_documents

DATA = Path(__file__).resolve().parents[3] / "shared/data"
FILES = 8


def write_abstracts(folder, size):
    """Gives the texts of a sample."""
    texts = [document.text for document in read_documents(DATA / "abstracts.jsonl.gz")]
    chance = random.Random(0)
    chance.shuffle(texts)
    words = sorted({w for text in texts[:3000] for w in re.findall(r"\b[a-z]{6,}\b", text)})

    def text(number):
        name = chance.sample(words, chance.choice((2, 3, 3, 4)))
        definition = f" We used {' '.join(name)} ({''.join(w[0] for w in name).upper()})."
        return texts[number % len(texts)] + definition * (number % 2)

    for part in range(FILES):
        with gzip.open(folder / f"{part}.jsonl.gz", "wt", 1) as out:
            for number in range(part, size, FILES):
                print(json.dumps({"pmid": str(10**6 + number), "text": text(number)}), file=out)
    return [text(number) for number in range(5000)]


def write_articles(folder, size):
    """As a package of PubMed Central's. Gives the texts of a sample."""
    files = sorted(DATA.glob("articles/*.xml.gz"))
    with tarfile.open(folder / "package.tar.gz", "w:gz", compresslevel=1) as package:
        for number in range(size):
            xml = gzip.decompress(files[number % len(files)].read_bytes())
            own_id = b'<article-meta><article-id pub-id-type="pmid">%d</article-id>' % (number + 1)
            xml = xml.replace(b'"pmid"', b'"other"').replace(b"<article-meta>", own_id, 1)
            (member := tarfile.TarInfo(f"{number}.xml")).size = len(xml)
            package.addfile(member, io.BytesIO(xml))
    return [document.text for file in files for document in read_documents(file)]


def mine(folder, jobs):
    """Seconds, the largest process in megabytes, distinct pairs, file megabytes, CPU seconds."""
    with tempfile.TemporaryDirectory() as scratch:
        out, start = Path(scratch, "mined.sqlite"), time.perf_counter()
        command = Path(sys.executable).with_name("abbrev"), "mine", folder, "-o", out
        process = subprocess.Popen([*command, "--jobs", str(jobs)], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        assert status == 0
        with closing(sqlite3.connect(out)) as conn:
            [(pairs,)] = conn.execute("SELECT count(*) FROM pairs")
        cpu = usage.ru_utime + usage.ru_stime
        return seconds, usage.ru_maxrss / 1024, pairs, out.stat().st_size / 1e6, cpu


def peer_rate(texts):
    """Ab3P's extraction alone, on text that is already in memory, on one core."""
    ab3p, errors = pyab3p.Ab3p(), os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    start = time.process_time()
    for text in texts:
        ab3p.get_abbrs(text)
    os.dup2(errors, 2)
    return len(texts) / (time.process_time() - start)


def main(kind="abstracts", larger=None):
    write, usual, literature = {
        "abstracts": (write_abstracts, 120_000, 38_000_000),
        "articles": (write_articles, 1310, 200_000),
    }[kind]
    larger = int(larger or usual)
    for size in (larger // 10, larger):
        with tempfile.TemporaryDirectory() as folder:
            peer = peer_rate(write(Path(folder), size))
            one, two = (mine(folder, jobs) for jobs in (1, 2))
        rate, (_, _, pairs, on_disk, _) = size / two[0], two
        print(
            f"{size:,} {kind}, {pairs:,} pairs, {on_disk:,.0f} MB: {size / one[0]:,.0f}/s on one "
            f"core, {rate:,.0f}/s on two ({one[0] / two[0]:.2f} ×), which is {rate / peer:.2f} × "
            f"Ab3P's {peer:,.0f}/s; at most {max(one[1], two[1]):,.0f} MB a process; "
            f"{one[4]:.1f} and {two[4]:.1f} CPU seconds"
        )
    hours, gigabytes = literature / rate / 3600, on_disk * literature / larger / 1000
    print(f"So {literature:,} would take {hours:.1f} h on two cores, and {gigabytes:,.0f} GB")


if __name__ == "__main__":
    main(*sys.argv[1:])
