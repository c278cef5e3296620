"""Remakes the pictures in docs/images by using the real window on the example abstracts.

xvfb-run -s "-screen 0 1440x900x24" .venv/bin/python docs/screenshots.py
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from abbrev_core.formats import read_documents
from abbrev_core.paths import resource_path
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.importing import importer
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document
from abbrev_gui import theme
from abbrev_gui.app import prepare
from abbrev_gui.shell.window import MainWindow

IMAGES = Path(__file__).parent / "images"
# So that one pair stands in several abstracts.
MORE = (
    "Sleep on the ward\nNoise in the intensive care unit (ICU) woke patients every hour.",
    "Early feeding\nFeeding began within a day of entering an intensive care unit (ICU).",
    "Counting beds\nEach region reported its intensive care unit (ICU) capacity weekly.",
)


class Camera:
    def __init__(self, path: Path) -> None:
        self.window = MainWindow("first")
        self.window.resize(1280, 760)
        self.window.show()
        self.window.activateWindow()
        self.window.open_project(path)
        self.wait()

    def wait(self) -> None:
        assert self.window.workspace
        QTest.qWait(400)
        while self.window.workspace.session.jobs.running:
            QApplication.processEvents()
        QTest.qWait(400)

    def press(self, *keys: str) -> None:
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QTest.qWait(80)

    def take(self, name: str) -> None:
        self.wait()
        subject: QWidget = QApplication.activeModalWidget() or self.window
        subject.grab().save(str(IMAGES / f"{name}.png"))


def make_project(path: Path) -> None:
    note = {"note": "Invented example"}
    more = [Document(f"example-{n}", text, note) for n, text in enumerate(MORE, 13)]
    with Store.create(path) as store:
        examples = read_documents(resource_path("examples.jsonl"))
        importer.import_documents(store, [*examples, *more], "examples")


def second_opinion(path: Path) -> None:
    """A second curator, who reads one long form otherwise and rejects another pair."""
    with Store(path) as store:
        second = Curation(store, "second")
        for key, step in ((1, "correct"), (2, "accept"), (3, "reject"), (4, "accept")):
            sheet = second.sheet(key)
            pair = sheet.pairs[1]
            if step == "correct":
                start = sheet.text.index("indirect")
                wider = pair.at(sheet.text, pair.short_span, [(start, pair.long_spans[0][1])])
                second.correct(sheet, pair, wider)
            elif step == "reject":
                second.reject(sheet, pair)
            second.complete(second.sheet(key), open_pairs="accepted")


def main(folder: Path) -> None:
    os.environ["ABBREV_DATA_DIR"] = str(folder)
    IMAGES.mkdir(exist_ok=True)
    path = folder / "Examples.abbrev"
    make_project(path)
    camera = Camera(path)
    camera.press("J", "J", "Return", "Return", "Return", "Return", "K", "K", "K", "K", "A")
    camera.take("review")
    theme.choose("dark")
    camera.press("A", "A", "Tab", "N")
    camera.take("adding")
    theme.choose("light")
    camera.press("A", "Return", "Shift+A")
    camera.take("same-pair")
    camera.press("Return")
    camera.wait()
    camera.press(*["Return"] * 12, "Ctrl+R")
    camera.wait()
    second_opinion(path)
    QTest.qWait(1500)
    for number, page in enumerate(("glossary", "model", "agreement", "progress"), 2):
        camera.press(f"Ctrl+{number}")
        camera.take(page)
    camera.window.close()


if __name__ == "__main__":
    application = prepare()
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
