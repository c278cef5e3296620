"""Pictures of invented papers."""

from PySide6.QtWidgets import QApplication

from abbrev_core.formats import read_documents
from abbrev_core.records import Block, Document
from tests.screenshots.camera import Camera, project

PAPER = (
    ("title", 1, "Kidney injury after heart surgery"),
    ("heading", 1, "Introduction"),
    (
        "paragraph",
        1,
        "Acute kidney injury (AKI) follows one heart operation in five. It lengthens "
        "the stay in the intensive care unit (ICU), and some patients never regain their former "
        "glomerular filtration rate (GFR). We asked whether a higher blood pressure protects them.",
    ),
    ("heading", 2, "Methods"),
    ("subheading", 2, "Patients"),
    (
        "paragraph",
        2,
        "We followed 340 adults who had coronary artery bypass grafting (CABG) in one "
        "hospital. Patients who were already on dialysis were left out.",
    ),
    ("subheading", 2, "Measurements"),
    (
        "paragraph",
        2,
        "The mean arterial pressure (MAP) was recorded every minute during the "
        "operation, and creatinine was measured on each of the next seven days.",
    ),
    ("heading", 3, "Results"),
    ("paragraph", 3, "Acute kidney injury (AKI) was less common where MAP had stayed high."),
    ("caption", 3, "Table 1. Acute kidney injury (AKI) by blood pressure"),
    ("table_row", 3, "Pressure\tPatients\tWith injury"),
    ("table_row", 3, "Low\t162\t41"),
    ("table_row", 3, "High\t178\t23"),
    ("heading", 4, "Discussion"),
    ("paragraph", 4, "A randomised controlled trial (RCT) should test this finding."),
)


def _paper() -> Document:
    blocks, start = [], 0
    for kind, page, text in PAPER:
        level = {"heading": 1, "subheading": 2}.get(kind)
        blocks.append(Block((start, start + len(text)), "heading" if level else kind, page, level))
        start += len(text) + 1
    text = "\n".join(part[2] for part in PAPER)
    return Document("example-paper", text, {"note": "Invented example"}, blocks=tuple(blocks))


JATS = """<article><front><article-meta>
<title-group><article-title>Brown fat and
stress proteins after a week in the
cold</article-title></title-group><abstract><p>Cold activates brown adipose tissue
(BAT). We measured BAT in 24 volunteers.</p></abstract></article-meta></front><body>
<sec><title>Introduction</title><p>Brown adipose tissue (BAT) turns stored fat into
heat. Cold also raises HSP levels in many organs. We asked whether a heat shock
protein (HSP) protects BAT.</p></sec> <sec><title>Methods</title><p>We scanned the
volunteers by positron emission tomography (PET) and MRI, and recorded their body mass
index (BMI) and resting metabolic rate (RMR). Fats were measured by gas chromatography
(GC).</p></sec><sec><title>Results</title><p>Positron emission tomography (PET) showed
more BAT where BMI was low. PET signals followed the resting membrane resistance (RMR)
of the cells, and RMR rose with age.</p></sec><sec><title>Abbreviations</title><p>BAT,
brown adipose tissue; BMI, body mass index; HSP, heat shock protein; PET, positron
emission tomography; RMR, resting metabolic rate; WT, wild type.</p></sec></body></article>"""


def paper(folder):
    with Camera(project(folder, [_paper()])) as camera:
        camera.take("review-paper")


def abbreviation_list(folder):
    (folder / "paper.nxml").write_text(JATS)
    with Camera(project(folder, [*read_documents(folder / "paper.nxml")])) as camera:
        camera.press("Ctrl+L")
        QApplication.activeModalWidget().resize(900, 450)
        camera.take("list")
