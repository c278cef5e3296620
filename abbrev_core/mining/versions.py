"""Which of a document's versions counts. The order of mining decides only between equals."""

import re

from abbrev_core.mining.writer import Writer

_NLM_FILE = re.compile(r"pubmed(\d\d)n(\d{4})[^/\\]*$")
_BAD_FILES = "(SELECT key FROM files WHERE state = 'bad')"
_REPEATED = """
    SELECT documents.*, file_number(name) AS file_number
    FROM documents LEFT JOIN files ON files.key = file
    WHERE identity IN (SELECT identity FROM documents GROUP BY 1 HAVING count(*) > 1)
"""
# The documents to drop, in turn.
_DROPPED = (
    # All that came from a file before it proved bad.
    f"SELECT key FROM documents WHERE file IN {_BAD_FILES}",
    # What PubMed has deleted, unless a later one of its files has brought it back.
    f"""
    SELECT documents.key FROM documents JOIN deletions USING (identity)
    LEFT JOIN files AS adding ON adding.key = documents.file
    LEFT JOIN files AS deleting ON deleting.key = deletions.file
    WHERE version >= revision / 100000000 AND deletions.file NOT IN {_BAD_FILES}
      AND (file_number(adding.name) > file_number(deleting.name)) IS NOT TRUE
    """,
    # All revisions of a PubMed record but the latest.
    f"""
    SELECT key FROM (
        SELECT key, row_number() OVER (
            PARTITION BY identity ORDER BY revision DESC, file_number DESC, key DESC
        ) AS place FROM ({_REPEATED}) WHERE revision
    ) WHERE place > 1
    """,
    # Of the rest, all but the longest: a full text replaces its abstract.
    f"""
    SELECT key FROM (
        SELECT key, row_number() OVER (
            PARTITION BY identity ORDER BY characters DESC, key DESC
        ) AS place FROM ({_REPEATED})
    ) WHERE place > 1
    """,
)


def _file_number(name: str | None) -> int | None:
    """NLM numbers its baseline and update files in the order in which they are to be applied."""
    found = _NLM_FILE.search(name or "")
    return int(found[1] + found[2]) if found else None


def drop_outdated(writer: Writer) -> None:
    """Within a transaction."""
    run = writer.conn.execute
    writer.conn.create_function("file_number", 1, _file_number, deterministic=True)
    run("CREATE TEMP TABLE dropped (key INTEGER PRIMARY KEY)")
    for query in _DROPPED:
        if run(f"INSERT OR IGNORE INTO dropped {query}").rowcount:
            run("DELETE FROM documents WHERE key IN dropped")
    if writer.value("SELECT 1 FROM dropped LIMIT 1"):
        for table in ("definitions", "passages"):
            run(f"DELETE FROM {table} WHERE document IN dropped")
    run("DROP TABLE dropped")
