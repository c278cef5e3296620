"""New suggestions for a project that was last used with another release's model."""

from abbrev_core.progress import Progress, silent
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.store import Store


def renew(store: Store, progress: Progress = silent) -> str:
    """Renew them if that is due and the file can be written. Gives what to tell the user."""
    notice = versions.renewal_notice(store)
    if notice and store.is_writable:
        suggestions.refresh(store, progress=progress)
    return notice
