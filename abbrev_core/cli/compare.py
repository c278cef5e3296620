"""`abbrev compare`: every system against a project's gold."""

from collections import Counter
from pathlib import Path

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.evaluation.systems import ERROR_KINDS, SystemMistake, SystemScore
from abbrev_core.json_text import encode
from abbrev_core.project.ledger import rules
from abbrev_core.project.store import Store
from abbrev_core.project.systems import scoring
from abbrev_core.project.systems.scoring import Scoreboard
from abbrev_core.wording import counted


@click.command("compare")
@click.argument("project", type=Path)
@click.option(
    "--system",
    "only",
    multiple=True,
    metavar="NAME",
    help="Score only this one; ours is called default. May be repeated.",
)
@click.option("--errors", is_flag=True, help="List each system's errors too.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object; rates are 0 to 1.")
def command(project: Path, only: tuple[str, ...], errors: bool, as_json: bool) -> None:
    """Score our model and each imported system on the same complete documents of PROJECT."""
    with Store(project) as store, progress_bar() as progress:
        comparison = scoring.compare(store, only, progress)
    for note in comparison.notes:
        say(f"Warning: {note}")
    click.echo(encode(_figures(comparison, errors)) if as_json else _table(comparison, errors))


def _sides(error: SystemMistake) -> dict[str, str]:
    sides = {"found": error.found, "gold": error.gold}
    return {side: rules.in_words(pair) for side, pair in sides.items() if pair}


def _table(comparison: Scoreboard, with_errors: bool) -> str:
    scored = comparison.systems
    width = max(len("System"), *(len(system.name) for system in scored))
    pairs = counted(scored[0].score.gold, "gold pair")
    lines = [
        f"{pairs} in {counted(comparison.documents, 'complete document')}",
        f"{'System':{width}}  Precision  Recall     F1    95% interval  "
        + "  ".join(kind.capitalize() for kind in ERROR_KINDS),
    ]
    for system in scored:
        score, counts = system.score, Counter(error.kind for error in system.errors)
        lines.append(
            f"{system.name:{width}}  {score.precision:9.1f}  {score.recall:6.1f}  {score.f1:5.1f}  "
            f"{100 * system.f1.low:5.1f} to {100 * system.f1.high:5.1f}  "
            + "  ".join(f"{counts[kind]:{len(kind)},}" for kind in ERROR_KINDS)
        )
    lines += map(str, comparison.differences)
    for system in scored if with_errors else ():
        for error in sorted(system.errors, key=lambda error: ERROR_KINDS.index(error.kind)):
            sides = "; ".join(f"{side}: {pair}" for side, pair in _sides(error).items())
            lines.append("\t".join((system.name, error.kind, error.document_id, sides)))
    return "\n".join(lines)


def _figures(comparison: Scoreboard, with_errors: bool) -> dict[str, object]:
    def of_system(system: SystemScore) -> dict[str, object]:
        score, counts = system.score, Counter(error.kind for error in system.errors)
        listed = [{"kind": e.kind, "id": e.document_id, **_sides(e)} for e in system.errors]
        return {
            "name": system.name,
            "precision": round(score.precision / 100, 4),
            "recall": round(score.recall / 100, 4),
            "f1": round(score.f1 / 100, 4),
            "f1_interval": [round(system.f1.low, 4), round(system.f1.high, 4)],
            "right": score.right,
            "found": score.found,
            "gold": score.gold,
            "error_counts": {kind: counts[kind] for kind in ERROR_KINDS},
            **({"errors": listed} if with_errors else {}),
        }

    return {
        "documents": comparison.documents,
        "systems": [*map(of_system, comparison.systems)],
        "differences": [
            {
                "systems": [each.first, each.second],
                "f1_difference": round(each.f1.value, 4),
                "interval": [round(each.f1.low, 4), round(each.f1.high, 4)],
                "differ": each.is_clear,
            }
            for each in comparison.differences
        ],
        "notes": comparison.notes,
    }
