"""Users' words in Markdown, such that it shows them as they are."""

import re
from collections.abc import Iterable, Sequence


def plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~!$]", r"\\\g<0>", " ".join(text.split()))


def table(heads: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    cells = ([f"{c:,}" if isinstance(c, int) else plain(c) for c in row] for row in rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in (heads, ["---"] * len(heads), *cells))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.strip()}\n{fence}"
