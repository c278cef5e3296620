"""A few texts with undefined acronyms, and curators who answer for them by script."""

from abbrev_core.project.uses import deciding, finding, overview, section
from abbrev_core.records import Document

INSTABILITY = "microsatellite instability"
DOCUMENTS = [
    Document("tumour", "Colorectal tumours with MSI lack mismatch repair. MSI was tested by PCR."),
    Document("address", "Write to the second floor of the MSI building on the north campus."),
    Document("campus", "The lecture is on the second floor of the MSI building, north campus."),
    Document("defined", "Microsatellite instability (MSI) marks colorectal tumours. MSI is rare."),
    Document("trials", "We pooled nine RCTs. Each RCT compared a drug with placebo."),
    Document("plain", "Nothing here is shortened, except for qux."),
]


def forms(curation):
    finding.refresh(curation)
    return {form.text: form for form in overview.short_forms(curation)}


def section_of(curation, short_form):
    form = forms(curation)[short_form]
    return section.load(curation, form, sorted(form.documents))


def line_of(curation, id_, short_form):
    return next(line for line in section_of(curation, short_form).lines if line.id == id_)


def answer(curation, id_, **senses):
    for short_form, sense in senses.items():
        deciding.decide(curation, [line_of(curation, id_, short_form).answer(sense)])
