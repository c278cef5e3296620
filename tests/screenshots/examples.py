"""Pictures of the example abstracts."""

from abbrev_core.records import Document
from abbrev_gui import theme
from abbrev_gui.transfer.commands import import_paths
from tests.screenshots.camera import Camera, examples, project

MORE = (
    "Sleep on the ward\nNoise in the intensive care unit (ICU) woke patients every hour.",
    "Early feeding\nFeeding began within a day of entering one of six intensive care units (ICUs).",
)
USING = (
    ("Joint pain", "Patients with active RA had swollen joints despite methotrexate."),
    ("Early arthritis", "Synovitis in early RA predicted erosions, as did a raised CRP."),
    ("Biologics", "We switched adults with RA to adalimumab when their CRP stayed high."),
    ("Autoantibodies", "Rheumatoid factor was found years before the onset of RA in most."),
    ("Stem cells", "Embryonic cells treated with RA differentiated into neurons."),
    ("Limb buds", "A gradient of RA signalling patterns the limb of the embryo, as PCR showed."),
    ("Pacing", "The lead was placed in the RA before atrial fibrillation was induced."),
    ("Relapses", "Lesions on MRI preceded relapses in young women with MS."),
    (
        "Disability",
        "Interferon slowed disability in relapsing MS, and fewer lesions showed on MRI.",
    ),
    ("Peptides", "Tryptic peptides were separated by HPLC and identified by MS."),
    ("Metabolites", "Plasma extracts were ionised by electrospray for tandem MS analysis."),
)


def review(folder):
    with Camera(project(folder, examples())) as camera:
        camera.press("A")
        camera.take("review")
        theme.choose("dark")
        camera.press("A", "A")
        start = camera.workspace.review.state.text.index("E1")
        camera.workspace.session.reveal(1, (start, start + 2))
        camera.press("N")
        camera.take("adding")
        theme.choose("light")
        camera.press("Escape", "Ctrl+3")
        camera.take("glossary")


def concepts(folder):
    with Camera(project(folder, examples())) as camera:
        camera.press("Ctrl+3", "C", "X", "X", "A")
        camera.take("concepts")


def pairs(folder):
    more = [Document(f"example-{n}", text) for n, text in enumerate(MORE, 13)]
    with Camera(project(folder, [*examples(), *more])) as camera:
        camera.press("Ctrl+2")
        decider = camera.workspace.page.table.decider
        while len(decider.line.places) < 3:
            camera.press("A")
        camera.take("pairs")
        for step, key in (("Alt+1", "Shift+A"), ("Alt+2", "Shift+A"), ("Alt+3", "Shift+X")):
            camera.press(step)
            while decider.line and decider.line.is_open:
                camera.press(key)
        camera.press("Alt+4", "Y", *["Return"] * 7, "Ctrl+6")
        camera.take("progress")


def uses(folder):
    texts = (f"{title}\n{abstract}" for title, abstract in USING)
    documents = [Document(f"example-{n}", text) for n, text in enumerate(texts, 1)]
    with Camera(project(folder, documents)) as camera:
        camera.press("Ctrl+U", "A")
        camera.take("uses")


def import_preview(folder):
    parts = (document.text.partition("\n") for document in examples())
    records = (
        f"PT J\nTI {title}\nAB {' '.join(abstract.split())}\nUT WOS:{number:015}\nER\n\n"
        for number, (title, _, abstract) in enumerate(parts, 1)
    )
    (file := folder / "savedrecs.txt").write_text("".join(records), "utf-8")
    with Camera(project(folder, [])) as camera:
        import_paths(camera.workspace.session, camera.workspace, [file])
        camera.take("import")
