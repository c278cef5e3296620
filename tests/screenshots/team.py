"""Pictures of the Team page."""

import random
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.records import Pair
from tests.screenshots.camera import Camera, examples, project


def work(path: Path, share: float) -> None:
    """A curator who reads for three weeks, and slips less as they go."""
    chance, now = random.Random(path.name), time.time()
    with Store(path) as store, store.writing():
        curation, keys = Curation(store), entries.listed_keys(store)
        for done, key in enumerate(keys[: int(share * len(keys))]):
            left = 1 - done / len(keys)
            with patch("time.time", return_value=now - 21 * 86_400 * left):
                sheet = curation.document(key)
                for pair in sheet.open_pairs:
                    start, end = pair.long_spans[0]
                    if chance.random() < 0.2 * left**2 and " " in sheet.text[start:end]:
                        span = sheet.text.index(" ", start) + 1, end
                        curation.correct(sheet, pair, Pair.at(sheet.text, pair.short_span, [span]))
                curation.complete(curation.document(key), open_pairs="accepted")


def team(folder):
    many = [replace(d, id=f"example-{n}") for n, d in enumerate(examples() * 15, 1)]
    with Store(path := project(folder, many)) as store:
        plan, curation = Plan(("first", "second", "third"), overlap=0.8), Curation(store, "first")
        for handout, share in zip(
            assigning.assign(curation, plan, folder / "team"), (1, 0.9, 0.7), strict=True
        ):
            work(handout.path, share)
        merging.merge(curation, [folder / "team"])
    with Camera(path) as camera:
        camera.press("Ctrl+5")
        camera.take("agreement")
        camera.press("Alt+1")
        camera.take("team")
        camera.workspace.commands.actions["release"].trigger()
        camera.wait()
        QApplication.activeModalWidget().folder.line.setText("Examples-release-1")
        QApplication.activeModalWidget().test.setValue(30)
        camera.take("team-release")
