"""A project large enough for a sample of its sure pairs, and for a spot check."""

import random
from itertools import product

from abbrev_core.project.documents import spot_sample
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen, vouching
from abbrev_core.records import Document
from tests.project.screening.planted import decide, verdicts_on
from tests.screenshots.camera import Camera, project

WHEN = [
    "mean",
    "peak",
    "resting",
    "total",
    "early",
    "late",
    "basal",
    "nocturnal",
    "fasting",
    "daily",
]
WHERE = [
    "renal",
    "hepatic",
    "cardiac",
    "gastric",
    "portal",
    "aortic",
    "venous",
    "thyroid",
    "splenic",
]
WHAT = [
    "pressure",
    "volume",
    "flow",
    "index",
    "uptake",
    "output",
    "resistance",
    "clearance",
    "mass",
]
HOW = ["", " ratio", " score"]
OPENINGS = ["We measured the", "Treatment lowered the", "The main outcome was the"]


def documents():
    chance = random.Random(0)
    for number, (when, where, what, how) in enumerate(product(WHEN, WHERE, WHAT, HOW)):
        long = f"{when} {where} {what}{how}"
        short = "".join(word[0] for word in long.split()).upper()
        text = f"{chance.choice(OPENINGS)} {long} ({short}) in {chance.randint(20, 400)} adults."
        yield Document(f"example-{number}", f"Trial {number}\n{text}")


def samples(folder):
    with Camera(project(folder, [*documents()])) as camera:
        session = camera.workspace.session
        curation = Curation(session.store, "first")
        camera.press("Ctrl+2", "Return")
        due = vouching.offer(session.store).sample.due
        decide(curation, [v for v in verdicts_on(curation, "sure") if v.shown.row_key[1] in due])
        session.reload()
        camera.take("sample")
        camera.press("Return")
        for listing, action in (("doubtful", "Accept"), ("misses", "Reject")):
            if waiting := verdicts_on(curation, listing, action):
                decide(curation, waiting)
        screen.screen(curation)
        reader = Curation(session.store, "second")
        for key in spot_sample.keys(session.store):
            reader.complete(reader.document(key), open_pairs="accepted")
        session.reload()
        camera.press("Alt+5")
        camera.take("finish")
