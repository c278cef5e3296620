"""Finding the project's uses in the background, for the pages that list them."""

from collections.abc import Callable

from abbrev_core.progress import Progress
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.uses import finding, limit
from abbrev_gui.jobs import Job
from abbrev_gui.session import Session

_FINDING = "Finding the acronyms"


class Indexer:
    """`then` runs once more documents have been indexed."""

    def __init__(self, session: Session, then: Callable[[], object]) -> None:
        self._session, self._then = session, then
        self._job: Job | None = None

    def start(self) -> None:
        """Not where the curator has cancelled it, until `allow` is called."""

        def work(store: Store, progress: Progress) -> bool:
            curation = Curation(store, name)
            if has_found := len(finding.stale(curation)) > finding.refresh(curation, progress):
                limit.renew(store)
            return has_found

        session, name = self._session, self._session.curation.curator.name
        is_unwanted = self._job and self._job.cancelled
        if session.store.is_writable and not (is_unwanted or session.jobs.is_running(_FINDING)):
            self._job = session.jobs.run(_FINDING, work, lambda found: found and self._then())

    def allow(self) -> None:
        self._job = None
