"""Opening a project in any released format, and keeping a copy of all that is written to it."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import papers
from abbrev_core.project.ledger.safekeeping import decision_log, upgrade
from abbrev_core.project.storage import backups, connections, kept_tables
from abbrev_core.project.storage.database import DamagedProject, Database
from abbrev_core.project.store import integrity, schema


class Store(Database):
    """With `read_only`, or where the file cannot be written, an old one is upgraded in memory."""

    _copiers: tuple[decision_log.LogWriter, kept_tables.TableCopier] | None = None

    @classmethod
    def create(cls, path: str | Path) -> Self:
        path = Path(path)
        if path.exists():
            raise AbbrevError(f"{path}: already exists")
        if not path.parent.is_dir():
            raise AbbrevError(f"{path}: the folder {path.parent} does not exist")
        # Built under another name, so that a crash cannot leave half a project.
        draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            backups.clear_side_files(path)
            with closing(sqlite3.connect(draft)) as conn:
                schema.migrate(conn)
                connections.choose_journal(conn, path.resolve())
            # Unlike a rename, a link never replaces a project that has appeared meanwhile.
            with suppress(OSError):
                path.hardlink_to(draft)
            if not path.exists():
                draft.rename(path)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise AbbrevError(f"{path}: cannot be created: {cause}") from error
        finally:
            with suppress(OSError):
                draft.unlink()
        return cls(path)

    def _check_format(self) -> None:
        version = self.value("PRAGMA user_version")
        if version > schema.VERSION:
            raise AbbrevError(
                f"{self._name}: made by a newer Abbrev Curator (project format {version}); "
                "upgrade to open it"
            )
        if name := integrity.foreign_program(self.conn, version):
            raise DamagedProject(f"{self._name}: holds SQL that is not Abbrev Curator's ({name})")

    def _prepare(self) -> None:
        super()._prepare()
        if self.value("PRAGMA user_version") < schema.VERSION:
            self._upgrade()
        if fault := integrity.fault_in_small_tables(self.conn):
            raise DamagedProject(f"{self._name}: damaged: {fault}")

    def _upgrade(self) -> None:
        if not self.unwritable:
            try:
                backups.take(self.conn, self.path, before_upgrade=True)
                with self._write_transaction():
                    self._migrate()
                self._fold_log()
                return
            except AbbrevError as error:
                self.unwritable = f"it could not be upgraded ({error})"
        with closing(self.conn) as stored:
            self.conn, self._in_memory = sqlite3.connect(":memory:", isolation_level=None), True
            self.conn.execute("PRAGMA trusted_schema = OFF")
            stored.backup(self.conn)
        with self._transaction("BEGIN"):
            self._migrate()

    def _migrate(self) -> None:
        schema.migrate(self.conn)
        upgrade.make_indexes(self)
        papers.PaperIndex(self).catch_up(self.column("SELECT key FROM documents"))

    def verify(self) -> None:
        """Refuse a file whose contents are malformed. This reads all of it."""
        with self.explaining_damage():
            if fault := integrity.fault(self.conn):
                raise DamagedProject(f"{self._name}: damaged: {fault}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Once the window has opened a project, what is written is copied beside its backups."""
        if self.conn.in_transaction or not (copiers := self._start_copying()):
            with super().writing():
                yield
            return
        log, tables = copiers
        with super().writing():
            log.begin()
            yield
            log.gather()
        log.append()
        tables.copy_changed()

    def _start_copying(self) -> tuple[decision_log.LogWriter, kept_tables.TableCopier] | None:
        if not self._copiers and self.is_writable and backups.folder(self.path).is_dir():
            log = decision_log.path_of(self.path, self.created)
            self._copiers = decision_log.LogWriter(self), kept_tables.TableCopier(self, log)
        return self._copiers
