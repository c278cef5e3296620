"""A simulated curator answers the questions of data/senses on the Uses page of the real window.

python -m tests.benchmarks.curator_uses [keyboard|mouse] [library|bare]

The curator knows the right sense of each text, and of the table only what is on screen. With
"mouse", a line that is more than one key away is reached with one click.
"""

import gzip
import json
import sys
import time
from collections import Counter

from click.testing import CliRunner
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from abbrev_core.cli import main as command
from abbrev_core.expansion.language.spellings import base_form, same_meaning
from abbrev_core.project import exporting
from abbrev_core.project.glossary import mined_files
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.project.uses import limit
from abbrev_gui import preferences
from abbrev_gui.model import automatic
from abbrev_gui.uses import deciding
from abbrev_gui.uses.table_view import SENSE
from tests.benchmarks.real_window import SHARED, Bench

SENSES = SHARED / "senses"


class Curator:
    def __init__(self, bench, spellings, has_mouse):
        self.bench, self.spellings, self.has_mouse = bench, spellings, has_mouse
        self.page, self.keys, self.milliseconds = bench.window.workspace.page, Counter(), []
        self.view = self.page.view

    def press(self, key):
        self.keys["1 to 9" if key.isdigit() else key] += 1
        self.view.viewport().repaint()
        start = time.thread_time()
        self.bench.press(key)
        self.milliseconds.append(1000 * (time.thread_time() - start))

    def is_right(self, line, words):
        return any(same_meaning(words, each) for each in self.spellings[line.id, line.short_form])

    def go_to(self, number):
        if self.has_mouse and abs(number - self.view.number) > 1:
            self.keys["click"] += 1
            place = self.view.visualRect(self.view.model().index(number, SENSE)).center()
            QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        for _ in range(abs(number - self.view.number)):
            self.press("Down" if number > self.view.number else "Up")

    def correct(self, line):
        if (line.id, line.short_form) not in self.spellings:
            self.press("0")
        elif right := [
            n for n, s in enumerate(self.page.decider.offered) if self.is_right(line, s)
        ]:
            self.press(str(right[0] + 1))
        else:
            words = min(self.spellings[line.id, line.short_form], key=len)
            self.press("T")
            QTest.keyClicks(self.bench.app.focusWidget(), words.encode("ascii", "ignore").decode())
            self.keys["letters"] += len(words)
            self.press("Return")
            self.bench.window.activateWindow()

    def step(self):
        """Mend the nearest odd line of the cursor's group on screen, or else accept the group."""
        view, lines = self.view, self.page.worklist.lines
        here = view.line.short_form, view.cell(view.number, SENSE)
        group = [
            n
            for n in view.on_screen
            if lines[n].is_open and (lines[n].short_form, view.cell(n, SENSE)) == here
        ]
        odd = [
            n
            for n in group
            if (lines[n].id, here[0]) not in self.spellings or not self.is_right(lines[n], here[1])
        ]
        if odd:
            self.go_to(min(odd, key=lambda n: abs(n - view.number)))
            self.correct(view.line)
        else:
            self.press("Shift+A")

    def work(self):
        for _ in range(len(self.spellings)):
            self.bench.settle()
            if not (self.view.line and self.view.line.is_open):
                return
            self.step()


def open_project(bench, forms, with_library):
    path, mined = bench.folder / "senses.abbrev", bench.folder / "library.sqlite"
    with Store.create(path) as store:
        importer.import_file(store, SENSES / "questions.jsonl.gz")
        if with_library:
            arguments = ["mine", str(SENSES / "library.jsonl.gz"), "-o", str(mined)]
            assert CliRunner().invoke(command, arguments).exit_code == 0
            mined_files.add(store, mined)
        limit.write(store, limit.typed(",".join(forms)))
    bench.window.open_project(path)
    bench.settle()
    bench.press("Ctrl+U")


def main(options):
    with gzip.open(SENSES / "answers.jsonl.gz", "rt", encoding="utf-8") as file:
        answers = [*map(json.loads, file)]
    spellings = {(a["id"], base_form(a["short_form"])): a["senses"][a["sense"]] for a in answers}
    bench = Bench()
    preferences.put(automatic.PREFERENCE, False)
    # This curator takes no time to look.
    deciding.GLANCE_SECONDS = 0
    open_project(bench, {form for _, form in spellings}, "bare" not in options)
    curator = Curator(bench, spellings, "mouse" in options)
    curator.work()
    exported = exporting.selected(bench.session.store, exporting.ExportSummary())
    given = {(d.id, base_form(u.text)): u for d in exported for u in d.mentions}
    right = sum(
        any(same_meaning(use.expansion or "", each) for each in spellings[asked])
        for asked, use in given.items()
        if asked in spellings
    )
    keys, times = curator.keys, sorted(curator.milliseconds)
    print(f"{len(spellings):,} questions, {len(spellings.keys() & given):,} asked, {right:,} right")
    print(f"{len(given.keys() - spellings.keys())} further uses, answered with “cannot tell”")
    documents = len({id_ for id_, _ in given})
    print(f"{keys.total() / documents:.3f} keys a document of {documents:,}:", dict(keys))
    median, slow = times[len(times) // 2], times[-len(times) // 20]
    print(f"The window's processor time for a key: median {median:.0f} ms, 95% {slow:.0f} ms")
    bench.window.close()


if __name__ == "__main__":
    main(sys.argv[1:])
