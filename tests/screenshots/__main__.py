"""Remakes the pictures in docs/images by using the real window on invented texts.

xvfb-run -a -s "-screen 0 1440x900x24" .venv/bin/python -m tests.screenshots [SCENE...]
"""

import os
import sys
import tempfile
from pathlib import Path

from abbrev_gui import preferences
from abbrev_gui.app import prepare
from tests.screenshots import examples, model, papers, samples, team

SCENES = {
    "review": examples.review,
    "pairs": examples.pairs,
    "concepts": examples.concepts,
    "samples": samples.samples,
    "uses": examples.uses,
    "import": examples.import_preview,
    "paper": papers.paper,
    "list": papers.abbreviation_list,
    "model": model.model,
    "team": team.team,
}

with tempfile.TemporaryDirectory() as scratch:
    os.environ["ABBREV_DATA_DIR"] = scratch
    application = prepare()
    preferences.put("retrain automatically", False)
    for name in sys.argv[1:] or SCENES:
        (folder := Path(scratch, name)).mkdir()
        SCENES[name](folder)
