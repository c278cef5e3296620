"""What an import offers where the file and the project differ, and doing it if the user agrees."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from abbrev_core.progress import Progress, silent
from abbrev_core.project.importing import corrections
from abbrev_core.project.importing.annotations import AnnotationWriter
from abbrev_core.project.importing.links import LinkWriter
from abbrev_core.project.importing.summary import ImportSummary, Question, QuestionKind
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.ledger import commands, papers, state
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from abbrev_core.wording import counted

# For each kind: what is offered, given the number of documents or pairs, and the button.
_OFFERS: dict[QuestionKind, tuple[str, str, str]] = {
    "text": (
        "document",
        "The file has another text for {}. You can take it, and carry over the decisions whose "
        "words are unchanged. The old version is kept among the removed documents.",
        "Take the new text",
    ),
    "reading": (
        "place",
        "In {}, the file differs from what the same curator has here, and does not say which is "
        "the later.",
        "Take the file’s reading",
    ),
    "removed": ("document", "The file has {} that had been removed here.", "Restore"),
}


class Offer(NamedTuple):
    sentence: str
    action: str
    questions: list[Question]


def offers(questions: Sequence[Question]) -> list[Offer]:
    return [
        Offer(sentence.format(counted(len(own), noun)), action, own)
        for kind, (noun, sentence, action) in _OFFERS.items()
        if (own := [question for question in questions if question.kind == kind])
    ]


def agree(
    store: Store,
    questions: Sequence[Question],
    curator: str | None = None,
    progress: Progress = silent,
    *,
    further: list[Question] | None = None,
) -> str:
    """Do what is offered for questions of one kind, and say what came of it.

    A new text can bring decisions that raise questions in turn; those go into `further`.
    """
    curation = Curation(store, curator)
    # An import under way has matched its decisions to the texts as they stand.
    with import_turn(store, progress), store.writing():
        current = [question for question in questions if _still_holds(store, question)]
        keys = [question.key for question in current]
        if questions[0].kind == "text":
            outcome = _take_texts(store, current, [] if further is None else further, progress)
        elif questions[0].kind == "reading":
            changes = {slot: value for q in current for slot, value in q.changes.items()}
            label = f"Replace {counted(len(current), 'reading')}"
            commands.apply(store, curation.curator, label, changes, "import")
            outcome = f"{counted(len(current), 'reading')} replaced"
        else:
            curation.set_removed(keys, False)
            outcome = f"{counted(len(keys), 'document')} restored"
    suggestions.refresh(store, keys)
    changed = len(questions) - len(current)
    return outcome + (f"; {changed:,} left, which changed after the import" if changed else "")


def _still_holds(store: Store, question: Question) -> bool:
    digest = store.value("SELECT digest FROM documents WHERE key = ?", question.key)
    replaced = question.replaced.items()
    same_text = digest == question.digest or question.kind == "removed"
    return same_text and all(state.value_in(store, slot) == was for slot, was in replaced)


def _take_texts(
    store: Store, questions: Sequence[Question], further: list[Question], progress: Progress
) -> str:
    counts: Counter[str] = Counter()
    summary = ImportSummary("The new text")
    offered: defaultdict[int, list[tuple[Document, str]]] = defaultdict(list)
    for question in questions:
        assert question.document
        offered[question.key].append((question.document, question.curator))
    for done, (key, versions) in enumerate(offered.items()):
        progress("Carrying decisions over", done / len(offered))
        last = versions[-1][0]
        found = corrections.correct(store, key, last)
        for document, curator in versions:
            if document.text == last.text:
                annotations = AnnotationWriter(store, summary, curator)
                annotations.write([(key, document)])
                links = LinkWriter(store, summary, annotations.owner)
                links.note(document)
                links.write()
            else:
                counts["passed over"] += 1
        if store.value("SELECT status = 'complete' FROM documents WHERE key = ?", key):
            del found["reopened"]
        counts += found
    papers.PaperIndex(store).catch_up(offered)
    further += summary.questions
    parts = (
        (len(offered), "text", "replaced"),
        (counts["passed over"], "text", "passed over for a later file’s"),
        (counts["carried"], "decision", "carried over"),
        (counts["left"], "decision", "on changed words left with the old version"),
        (counts["reopened"], "document", "to be completed again"),
        (len(summary.questions), "reading", "of the file in conflict with the project’s"),
    )
    said = (f"{counted(count, noun)} {what}" for count, noun, what in parts if count)
    return ", ".join(said) or "No text replaced"
