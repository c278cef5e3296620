"""Giving the spot check to a colleague."""

from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import assigning
from abbrev_core.project.team.handouts import Handout
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, team_folder
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell

_ABOUT = (
    "Your colleague gets a project file with the sample’s unread documents and none of your "
    "decisions. Documents that are ready are screened first."
)
_ADVICE = (
    "Send this file, and merge it when it comes back. Where your colleague differs from you, "
    "rule on it on the Team page."
)


class HandOverDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Hand the spot check to a colleague", 540)
        self._owner, self._session = parent, session
        self.name, self.folder = QLineEdit(), FolderField(team_folder(session.store))
        fields = form({"Colleague": self.name, "Folder": self.folder})
        self.present(
            label(_ABOUT, "muted", wrap=True), fields, action="Hand over", then=self._start
        )
        self.name.setFocus()

    def _start(self) -> None:
        session, owner = self._session, self._owner
        name, folder = self.name.text().strip(), self.folder.path()
        # Refuses here what can still be corrected here.
        assigning.check_spot_checker(session.curation, name, folder)
        own_name = session.curation.curator.name

        def done(handout: Handout) -> None:
            session.reload()
            tell(owner, "Handed over", _ADVICE, str(handout))

        session.jobs.run(
            "Handing over the spot check",
            lambda store, progress: assigning.hand_over_spot_check(
                Curation(store, own_name), name, folder, progress
            ),
            done,
        )
