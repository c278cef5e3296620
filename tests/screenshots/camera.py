"""The real window on a project, and pictures of it."""

import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abbrev_core.formats import read_documents
from abbrev_core.paths import resource_path
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_gui.shell.window import MainWindow
from tests.gui.driver import press

IMAGES = Path(__file__).parents[2] / "docs/images"


def examples():
    return [*read_documents(resource_path("examples.jsonl"))]


def project(folder, documents):
    with Store.create(folder / "Examples.abbrev") as store:
        importer.import_documents(store, documents, "examples", keep_twins=True)
    return store.path


class Camera:
    def __init__(self, path):
        self.window = MainWindow("first")
        self.window.resize(1280, 760)
        self.window.show()
        self.window.activateWindow()
        self.window.open_project(path)
        self.workspace = self.window.workspace
        self.wait()

    def wait(self):
        QTest.qWait(400)
        while self.workspace.session.jobs.running:
            QApplication.processEvents()
            time.sleep(0.01)
        QTest.qWait(400)

    def press(self, *keys):
        for key in keys:
            press(key)
            self.wait()

    def take(self, name):
        self.wait()
        (QApplication.activeModalWidget() or self.window).grab().save(str(IMAGES / f"{name}.png"))

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.window.close()
