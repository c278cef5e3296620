"""The main window, which shows the start page or one open project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.paths import data_folder, resource_path
from abbrev_core.progress import Progress
from abbrev_core.project.storage import backups
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.project.store import SUFFIX, DamagedProject, Store, is_project
from abbrev_gui import preferences, theme
from abbrev_gui.command_table import COMMANDS
from abbrev_gui.commands import Commands
from abbrev_gui.session import Session
from abbrev_gui.shell import help_sheets, licences, manual, preferences_dialog, restoring
from abbrev_gui.shell.start_page import StartPage
from abbrev_gui.shell.workspace import Workspace
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.layout_keys import LayoutKeys

TITLE = "Abbrev Curator"
_SIZE, _FRAME = QSize(1440, 860), QSize(8, 36)
_PROJECTS = f"Projects (*{SUFFIX});;All files (*)"


def _import_examples(store: Store, progress: Progress) -> None:
    from abbrev_core.project.importing import importer

    importer.import_file(store, resource_path("examples.jsonl"), progress=progress)


class MainWindow(QMainWindow):
    def __init__(self, curator: str | None = None) -> None:
        super().__init__()
        self._curator = curator
        self.workspace: Workspace | None = None
        self.setAcceptDrops(True)
        LayoutKeys(self)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_SIZE))
        self.restoreGeometry(preferences.layout("window"))
        self.show_start_page()

    def show_start_page(self) -> None:
        self._close_project()
        commands = Commands(COMMANDS)
        page = StartPage(commands, self.open_project, self.try_examples, self._start_from_files)
        self._show(page, commands, TITLE)

    def open_project(self, path: Path) -> bool:
        """Open it in the place of what is shown, which stays if that fails."""
        if self.workspace and self.workspace.session.store.path == path.resolve():
            # A second connection would share the first one's side files, sound or not.
            self.show_start_page()
        try:
            session = Session(path, self._curator)
            try:
                workspace = Workspace(session, Commands(COMMANDS))
            except BaseException:
                session.close()
                raise
        except (AbbrevError, MalformedValue) as error:
            is_lost = isinstance(error, DamagedProject | MalformedValue) or not path.exists()
            if is_lost and backups.available(path):
                restoring.offer(self, path, self.open_project, str(error))
            else:
                dialogs.tell(self, "The project cannot be opened", str(error))
            return False
        self._close_project()
        self.workspace = workspace
        handlers: dict[str, Callable[[], object]] = {
            "close_project": self.show_start_page,
            "save_copy": lambda: restoring.save_copy(self, session, self.open_project),
            "reopen_project": lambda: self._later(partial(self.open_project, session.store.path)),
            "restore": lambda: restoring.offer(self, session.store.path, self.open_project),
        }
        workspace.commands.bind(workspace, handlers, anywhere=True)
        session.damaged.connect(self.leave_damaged_project)
        self._show(workspace, workspace.commands, f"{path.stem} – {TITLE}")
        preferences.add_recent_project(session.store.path)
        workspace.review.take_focus()
        session.start()
        return True

    def leave_damaged_project(self, cause: str) -> None:
        """Close it, since every look at it may fail again, and offer its backups."""
        damaged = self.workspace

        def leave() -> None:
            if damaged and damaged is self.workspace:
                self.show_start_page()
                restoring.offer(self, damaged.session.store.path, self.open_project, cause)

        # The damage may have been met in the middle of painting.
        self._later(leave)

    def _later(self, task: Callable[[], object]) -> None:
        QTimer.singleShot(0, self, task)

    def open_paths(self, paths: list[Path]) -> None:
        """Open the first project among them, and import the rest."""
        project = next(filter(is_project, paths), None)
        files = [path for path in paths if path != project]
        if project and not project.exists() and files:
            self._create(project, files)
        elif project:
            if self.open_project(project):
                self._import(files)
        elif self.workspace:
            self._import(files)
        elif missing := [path for path in files if not path.exists()]:
            dialogs.tell(self, "Nothing was imported", f"{missing[0]}: no such file")
        elif files:
            self._new_project(files)

    def try_examples(self) -> None:
        path = data_folder() / f"Examples{SUFFIX}"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._create(path, [])
        else:
            self.open_project(path)
        opened = self.workspace
        if opened and opened.session.store.path == path.resolve() and opened.review.is_empty:
            opened.session.jobs.run(
                "Importing", _import_examples, lambda _: opened.session.reload()
            )

    def _show(self, content: QWidget, commands: Commands, title: str) -> None:
        handlers: dict[str, Callable[[], object]] = {
            "new_project": lambda: self._new_project([]),
            "open_project": lambda: dialogs.choose_file(
                self, "Open a project", _PROJECTS, self.open_project
            ),
            "quit": self.close,
            "preferences": lambda: preferences_dialog.present(self),
            "manual": lambda: manual.show(self),
            "licences": lambda: licences.show(self),
            "about": lambda: help_sheets.about(self),
            "keys": lambda: help_sheets.keys(
                self, self.workspace.page.own_commands if self.workspace else ()
            ),
        }
        for name, direction in (("zoom_in", 1), ("zoom_out", -1), ("zoom_reset", 0)):
            handlers[name] = partial(theme.zoom, direction)
        commands.bind(content, handlers, anywhere=True)
        for menu in self.menuBar().findChildren(QMenu):
            if menu.title():
                menu.deleteLater()
        self.menuBar().clear()
        commands.fill(self.menuBar())
        self.setCentralWidget(content)
        content.show()
        # Qt takes "[*]" in a title for its own mark of unsaved changes.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _start_from_files(self) -> None:
        dialogs.choose_files(self, "Choose files of abstracts or papers", "", self.open_paths)

    def _new_project(self, files: list[Path]) -> None:
        name = files[0].name.partition(".")[0] if files else ""
        dialogs.choose_new_file(
            self,
            "Where shall the new project be kept?",
            _PROJECTS,
            f"{name or 'Project'}{SUFFIX}",
            lambda path: self._create(path, files),
            may_replace=False,
        )

    def _create(self, path: Path, files: list[Path]) -> None:
        try:
            Store.create(path).close()
        except AbbrevError as error:
            dialogs.tell(self, "No project was made", str(error))
            return
        if self.open_project(path):
            self._import(files)

    def _import(self, files: list[Path]) -> None:
        if files and self.workspace:
            from abbrev_gui.transfer.commands import import_paths

            import_paths(self.workspace.session, self.workspace, files)

    def _close_project(self) -> dialogs.Dialog | None:
        """Gives the dialog that warns of the closed file, if one is needed."""
        closing, self.workspace = self.workspace, None
        if not (closing and (warning := closing.shut())):
            return None
        self.show()
        return dialogs.tell(self, "The project has been closed", warning)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        event.acceptProposedAction()
        self.open_paths([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.keep_layout("window", self.saveGeometry())
        # A job may take a moment to notice that it is cancelled.
        self.hide()
        if warning := self._close_project():
            event.ignore()
            warning.finished.connect(lambda: self._later(self.close))
