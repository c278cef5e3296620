"""What an import has done, and what it has left for the user to decide."""

from dataclasses import dataclass, field
from typing import Literal

from abbrev_core.formats import ReadReport
from abbrev_core.project.ledger.slots import Changes
from abbrev_core.records import Document
from abbrev_core.wording import counted

QuestionKind = Literal["text", "reading", "removed"]


@dataclass(frozen=True)
class Question:
    """A place where the file and the project differ, and the project has been left as it was."""

    kind: QuestionKind
    key: int
    # The hash of the project's text when the question arose.
    digest: str
    line: str
    # For "text": the file's document, and the owner of its decisions that name no curator.
    document: Document | None = None
    curator: str = ""
    # For "reading": the changes that put the file's reading in place, and what they replace.
    changes: Changes = field(default_factory=dict)
    replaced: Changes = field(default_factory=dict)


@dataclass
class ImportSummary:
    name: str
    added: int = 0
    known: int = 0
    # Further copies of a paper, which were left out: the hash of each, and its twin's id here.
    twins: list[tuple[str, str]] = field(default_factory=list)
    # Added though the project has another text of their paper.
    beside_a_twin: int = 0
    # Had only a title before.
    extended: int = 0
    # Had another text before, on which nothing was decided.
    corrected: int = 0
    # Added under a longer id, since another record has their key.
    renamed: int = 0
    pairs: int = 0
    # Senses and single places to which the file has given a concept.
    links: int = 0
    # Decisions here that their curator has since taken back, as the file's history shows.
    withdrawn: int = 0
    # Whether the project's guidelines are now the file's.
    guidelines: bool = False
    # Decisions of the file that differ from what the same curator has since decided here.
    outdated: int = 0
    report: ReadReport = field(default_factory=ReadReport)
    questions: list[Question] = field(default_factory=list)
    # What came of the questions that the caller had agreed to beforehand.
    answers: list[str] = field(default_factory=list)
    # The key of the file's first document, be it new or known.
    first_key: int | None = None

    @property
    def outcome(self) -> str:
        asked = [question.kind for question in self.questions]
        readings = asked.count("reading")
        counts = {
            "of them beside another text of the same paper": self.beside_a_twin,
            "already in the project": self.known,
            "of them removed and left so": asked.count("removed"),
            "not added because the project has the same paper": len(self.twins),
            "given their abstract": self.extended,
            "given a corrected text": self.corrected,
            "with another text than the project keeps": asked.count("text"),
            "without an abstract": self.report.without_abstract,
            "under a longer id because other text has theirs": self.renamed,
            f"annotated pair{'s' * (self.pairs != 1)}": self.pairs,
            f"link{'s' * (self.links != 1)} to concepts": self.links,
            "since withdrawn by their curator": self.withdrawn,
            f"conflicting reading{'s' * (readings != 1)} left out": readings,
            (
                "decision left as the project has it"
                if self.outdated == 1
                else "decisions left as the project has them"
            ): self.outdated,
            "other annotations passed over": self.report.other_annotations,
            "skipped": len(self.report.problems),
        }
        rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        guidelines = ", and the file’s guidelines taken" if self.guidelines else ""
        return f"{counted(self.added, 'document')} added{rest}{guidelines}"

    @property
    def left_out(self) -> list[str]:
        """A line for each record or pair of the file that is not in the project."""
        asked = (question.line for question in self.questions if question.kind != "removed")
        return [*self.report.problems, *asked]

    def about(self, document: Document, remark: str) -> str:
        return f"{self.name}: document {' '.join(document.id.split())}: {remark}"

    def __str__(self) -> str:
        return f"{self.name}: {self.outcome}"
