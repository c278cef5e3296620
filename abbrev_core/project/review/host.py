"""What reviewing needs from the program that it runs in."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import PairEditor
from abbrev_core.records import Pair

if TYPE_CHECKING:
    from abbrev_core.expansion import Expander
    from abbrev_core.extraction import Engine

Change = Callable[[Curation], Notice]


class Host(Protocol):
    """The window's session is one."""

    curation: Curation
    engine: "Engine | None"
    expander: "Expander | None"

    def document(self, key: int) -> CuratorDocument: ...

    def engine_for(self, text: str) -> "Engine | None": ...

    def aligned(self, text: str, pair: Pair) -> Pair: ...

    def follow_editor(self, editor: PairEditor) -> None: ...

    def say(self, message: str) -> None: ...

    def write(
        self,
        change: Change,
        then: Callable[[Notice], object] | None = None,
        *,
        preview: Change | None = None,
    ) -> None: ...
