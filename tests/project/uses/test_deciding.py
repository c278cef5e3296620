import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.glossary import catalogue
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.uses import deciding, finding, limit, overview
from abbrev_core.project.uses.deciding import CANNOT_TELL, NO_ACRONYM
from abbrev_core.project.uses.section import Section, UseLine
from abbrev_core.records import Candidate, Document, Mention
from tests.senses import DOCUMENTS, INSTABILITY, answer, forms, line_of, section_of
from tests.teamwork import check_indexes, key_of, sheet, span, state


def ready(curation):
    return deciding.ready_to_finish(curation, forms(curation).values())


def finished(curation, id_):
    return sheet(curation, id_).review.uses_finished


def test_an_import_indexes_nothing_and_the_commonest_short_form_comes_first(a):
    assert len(finding.stale(a)) == len(DOCUMENTS)
    assert [(name, len(form.documents)) for name, form in forms(a).items()] == [
        ("MSI", 3),
        ("PCR", 1),
        ("RCT", 1),
    ]
    assert not finding.stale(a)


def test_a_rejected_definition_makes_uses_for_that_curator_alone(a, b):
    forms(a)
    a.reject(sheet(a, "defined"), sheet(a, "defined").pairs[0])
    assert [len(forms(each)["MSI"].documents) for each in (a, b, a)] == [4, 3, 4]


def test_the_last_answer_finishes_the_uses_and_leaves_the_pairs_open(a):
    answer(a, "tumour", MSI=INSTABILITY)
    assert not finished(a, "tumour")
    answer(a, "tumour", PCR=CANNOT_TELL)
    document = state(a.store)["tumour"]
    assert finished(a, "tumour") and document.status == "started"
    assert [use.answer_in_words for use in document.mentions] == [*[INSTABILITY] * 2, "cannot tell"]
    assert str(overview.counts(a.store)) == "finished in 1 document; 2 answers, 3 open"
    a.undo()
    assert not finished(a, "tumour")
    a.redo()
    answer(a, "tumour", MSI=None)
    assert not finished(a, "tumour")
    check_indexes(a.store)
    a.store.verify()


def test_a_plural_gets_its_sense_in_the_plural(a):
    answer(a, "trials", RCT="randomised trial")
    assert [use.expansion for use in state(a.store)["trials"].mentions] == [
        "randomised trials",
        "randomised trial",
    ]
    assert line_of(a, "trials", "RCT").sense == "randomised trial"


def test_a_marked_word_is_open_until_it_has_a_sense(a):
    forms(a)
    assert [*ready(a)] == [key_of(a.store, "defined"), key_of(a.store, "plain")]
    deciding.finish(a, range(1, 7))
    assert finished(a, "plain") and not finished(a, "tumour")
    plain = sheet(a, "plain")
    a.decide_mentions(plain, [Mention("qux", span("qux", plain.text), status="added")])
    assert not finished(a, "plain") and forms(a)["qux"].open
    answer(a, "plain", qux="quick example")
    assert finished(a, "plain")


def test_a_choice_changes_the_guess_for_a_like_use_and_moves_no_line(a):
    section = section_of(a, "MSI")
    before, by_id = [*section.lines], {line.id: line for line in section.lines}
    numbers = section.offered(by_id["tumour"])[:1]
    by_id["address"].sense = "Marine Science Institute"
    section.learn()
    assert section.lines == before and section.offered(by_id["tumour"])[:1] == numbers
    assert by_id["campus"].guess == "Marine Science Institute"
    assert by_id["tumour"].guess == INSTABILITY


def test_accepting_one_sense_does_not_sway_the_likely_use_of_another():
    def line(text, sense, confidence):
        candidates = (Candidate(sense, confidence), Candidate("other", 0.01))
        return UseLine(len(text), text, text, "RA", (span("RA", text),), False, candidates)

    joints = line("Patients with active RA had swollen joints.", "rheumatoid arthritis", 0.99)
    cells = line("Embryonic cells treated with RA became neurons.", "retinoic acid", 0.6)
    section = Section([joints, cells])
    joints.sense = joints.guess
    section.learn()
    assert cells.guess == "retinoic acid"


def test_a_colleagues_sense_is_neither_shown_nor_offered(a, b):
    answer(a, "address", MSI="Marine Science Institute")
    line = line_of(b, "address", "MSI")
    assert line.is_open and "Marine" not in str(line.candidates)


def test_a_blind_project_guesses_nothing(a):
    a.blind = True
    section = section_of(a, "MSI")
    section.lines[0].sense = INSTABILITY
    section.learn()
    assert [(line.guess, section.offered(line)) for line in section.lines[1:2]] == [
        (None, [INSTABILITY])
    ]


@pytest.mark.parametrize("typed", ["msi\nRCTs\n", "MSI, RCT", "MSI RCT", '"MSI";\tRCT'])
def test_a_limit_narrows_the_work_and_is_recorded_with_what_is_finished(a, typed):
    limit.write(a.store, limit.typed(typed))
    assert [*forms(a)] == ["MSI", "RCT"] and not ready(a)
    answer(a, "tumour", MSI=INSTABILITY)
    assert sheet(a, "tumour").review.uses_limited_to == ("MSI",)
    limit.write(a.store, limit.Limit())
    answer(a, "tumour", PCR=NO_ACRONYM)
    assert finished(a, "tumour") and sheet(a, "tumour").review.uses_limited_to == ()


def test_a_listed_short_form_is_found_whatever_it_looks_like(a):
    forms(a)
    limit.write(a.store, limit.typed("Nothing, the, MSI"))
    assert {name: len(form.documents) for name, form in forms(a).items()} == {
        "MSI": 3,
        "Nothing": 1,
    }


def test_the_ambiguous_short_forms_follow_the_project(a):
    def bring(*texts):
        importer.import_documents(a.store, [Document(text, text) for text in texts], "more")
        forms(a)
        limit.renew(a.store)

    bring("The ZQT was low.", "The zinc quotient test (ZQT) failed.")
    limit.write(a.store, limit.to_the_ambiguous(a.store))
    assert "ZQT" not in forms(a)
    bring("A zonal quake tremor (ZQT) followed.")
    assert "ZQT" in forms(a)


def test_the_glossary_lists_a_short_form_that_nobody_has_decided(a):
    forms(a)
    listed = {each.form: each for each in catalogue.headwords(a.store, every_layer=False)}
    assert {form: each.documents for form, each in listed.items()} == {"MSI": 4, "PCR": 1, "RCT": 1}


@pytest.mark.parametrize(("added", "stays_finished"), [("  ", True), (" soon ", False)])
def test_a_corrected_text_keeps_its_answers(a, added, stays_finished):
    answer(a, "address", MSI=CANNOT_TELL)
    outdated = line_of(a, "address", "MSI")
    corrected = Document("address", DOCUMENTS[1].text.replace(" ", added, 1))
    questions.agree(a.store, importer.import_documents(a.store, [corrected], "again").questions)
    assert finished(a, "address") == stays_finished
    line = line_of(a, "address", "MSI")
    assert (line.sense, line.spans) == (CANNOT_TELL, (span("MSI", corrected.text),))
    assert (line.key in ready(a)) != stays_finished
    with pytest.raises(AbbrevError, match="just been corrected"):
        deciding.decide(a, [outdated.answer(INSTABILITY)])
