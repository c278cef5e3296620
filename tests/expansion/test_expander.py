import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrev_core.expansion import Expander
from abbrev_core.expansion.definitions import extracted
from abbrev_core.expansion.glossary.dictionary import DictionaryEntry, DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.library import Library
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import same_meaning
from abbrev_core.expansion.rewriting import rewrite
from abbrev_core.extraction import Engine, Model
from abbrev_core.records import Document
from tests.teamwork import pair

LIBRARY = [
    *(f"Quiet zone (QZ) rules cut {what} on the ward at night." for what in ("noise", "alarms")),
    *(f"The quartz zeolite (QZ) crystal held {what}." for what in ("silica", "ions", "minerals")),
]


def analysed(*documents):
    found = (Document("", each) if isinstance(each, str) else each for each in documents)
    return list(extracted(Engine(Model.shipped()), found))


def mentions(document, expander=None):
    found = (expander or Expander()).expand(*analysed(document)).mentions
    return [(m.text, m.expansion and m.expansion.lower(), m.source) for m in found]


def test_plurals_and_numbered_variants_follow_their_base():
    assert mentions("One time trial (TT) led to TTs, of which TT1 was hard.") == [
        ("TT", "time trial", "local"),
        ("TTs", "time trials", "local"),
        ("TT1", "time trial 1", "local"),
    ]


def test_the_nearest_definition_before_a_mention_wins():
    text = "HR rose. Heart rate (HR) is HR. The hazard ratio (HR) is another HR."
    assert [m[1] for m in mentions(text)] == ["heart rate"] * 3 + ["hazard ratio"] * 2


def test_a_curator_comes_before_the_extractor():
    text = "Severe acute kidney injury (AKI) is bad AKI."
    wider = pair("AKI", "Severe acute kidney injury", text, status="corrected")
    assert mentions(Document("", text, pairs=(wider,)))[1][1:] == (
        wider.long_form.lower(),
        "curator",
    )


@pytest.mark.parametrize(
    ("text", "expansion", "source"),
    [
        ("We saw WVK wet vine kernel rot.", "wet vine kernel", "window"),
        ("Obese adults had a BMI of 31.", "body mass index", "global"),
        ("Mean age was 40 years, SD 4.", "standard deviation", "global"),
        ("The odds were 2.1 (95% CI 1.1-4.0).", "confidence interval", "global"),
        ("We gave quinoxazepam QXZ daily.", None, None),
        ("We saw the WVK rot.", None, None),
    ],
)
def test_each_source_of_an_expansion(text, expansion, source):
    assert [mention[1:] for mention in mentions(text)] == [(expansion, source)]


def test_context_learns_senses_from_a_library_and_names_the_deciding_words():
    glossary = Glossary([Library(analysed(*LIBRARY))])
    document = Document("", "Nurses liked the QZ, as noise at night fell.")
    [undefined] = Expander(glossary).expand(document).undefined
    best, other = undefined.candidates
    assert (best.expansion, other.expansion) == ("quiet zone", "quartz zeolite")
    assert best.confidence > 0.5 > other.confidence
    assert {"noise", "night"} <= set(undefined.deciding_words)
    assert mentions(document, Expander(glossary, method="frequent"))[0][1] == "quartz zeolite"


def test_a_mention_has_its_candidates_in_its_own_number():
    glossary = Glossary([Library(analysed(*LIBRARY))])
    document = Document("", "Nurses liked the QZ, as noise at night fell in QZs.")
    one, many = Expander(glossary).expand(document).mentions
    assert [each.expansion for each in one.candidates] == ["quiet zone", "quartz zeolite"]
    assert [each.expansion for each in many.candidates] == ["quiet zones", "quartz zeolites"]
    assert one.candidates[0].confidence == one.confidence


def test_a_sense_without_a_rival_has_no_deciding_words():
    document = Document("", "Light and dark groups were tested by two-way ANOVA, as in the table.")
    [undefined] = Expander().expand(document).undefined
    assert (undefined.best.expansion, undefined.deciding_words) == ("analysis of variance", ())


@pytest.mark.parametrize(("topic", "sense"), [("kidney", "lung zyme"), ("violin", "lyre zyme")])
def test_wordnet_chooses_the_sense_nearest_to_the_topic(topic, sense):
    entries = DictionaryEntry("LZ", "lung zyme"), DictionaryEntry("LZ", "lyre zyme")
    expander = Expander(Glossary([DictionaryLayer.of(entries)]), method="wordnet")
    assert mentions(f"{topic} upon {topic} had the LZ.", expander)[0][1] == sense


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Tumour necrosis factors", "tumor-necrosis factor", True),
        ("interleukin 1β", "interleukin-1 beta", True),
        ("dose of the drug phencyclidine", "phencyclidine", True),
        ("hypertension", "hypotension", False),
        ("converting enzyme", "converting enzyme inhibitor", False),
        ("type 1 diabetes", "type 2 diabetes", False),
        ("heart rate", "hazard ratio", False),
    ],
)
def test_spellings_of_one_meaning(first, second, same):
    assert same_meaning(first, second) == same


def test_rewriting_spares_definitions():
    [document] = analysed("An intensive care unit (ICU) gave quinoxazepam QXZ. ICUs log a BMI.")
    assert rewrite(document, Expander().expand(document)) == (
        "An intensive care unit (ICU) gave quinoxazepam QXZ. "
        "Intensive care units log a body mass index."
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mean survival was short, and the median was shorter. Mean weight fell.",
        "The buffer had a pH of 7, and the pH within cells fell.",
        "Co-treatment helped the treated rats more than the controls.",
        "Cells took up Na(+) and Ca2 + from salts of Co and Ag.",
        "Sera came from a firm in Chicago, IL, and from Boston, MA.",
        "We searched for (asthma OR wheeze) AND child.",
        "Tumours of grades III–IV were rare.",
        "The DNA2 helicase of yeast binds the chitin synthase gene CHS3.",
        "The viral protein VP16 binds to a prostate carcinoma PC-3 line.",
        "Tumours of the line NCI-H1975 had much Bcl-xL.",
    ],
)
def test_rewriting_leaves_what_only_looks_like_a_known_acronym(text):
    [document] = analysed(text)
    assert rewrite(document, Expander().expand(document)) == text


def test_any_hyphen_joins_a_short_form():
    assert mentions("Neutrophils rose after G\u2011CSF was given for neutropenia.") == [
        ("G\u2011CSF", "granulocyte colony-stimulating factor", "global")
    ]


def test_only_what_is_plainly_a_variant_is_rewritten_as_one():
    [document] = analysed("We gave clozapine (CLP) as CLP-4% with an FIO2 of 0.5, and rCLP was 1.")
    assert rewrite(document, Expander().expand(document)).replace(
        "fraction of inspired oxygen", "FIO2"
    ) == ("We gave clozapine (CLP) as clozapine-4% with an FIO2 of 0.5, and rCLP was 1.")


def test_a_numbered_form_keeps_its_number():
    [(_, meaning, _)] = mentions("Cholesterol fell in the HDL3 subfraction of plasma lipoproteins.")
    assert meaning.replace("-", " ") == "high density lipoprotein 3"


def test_a_sense_that_only_a_language_model_gives_is_marked():
    text = "Rinse the canal of each tooth with NaOCl, and assess the BMI."
    written, attested = Expander().expand(Document("", text)).undefined
    assert (written.candidates[0].expansion, written.candidates[0].source) == (
        "sodium hypochlorite",
        "model-written",
    )
    assert attested.candidates[0].source == "global"


def test_a_large_dictionary_is_weighed_and_a_short_list_is_believed():
    def meaning(text, size):
        entries = {"qzk": [DictionaryEntry("QZK", "quartz zeolite kiln")]}
        glossary = Glossary([DictionaryLayer(entries.get, size), shipped_layer()])
        return mentions(text, Expander(glossary))[0][1]

    unrelated = "Nurses on the night shift gave each patient the QZK questionnaire about sleep."
    assert meaning(unrelated, 50_000) is None
    assert meaning("Clay was fired in the QZK with quartz.", 50_000) == "quartz zeolite kiln"
    assert meaning(unrelated, 10) == "quartz zeolite kiln"


@given(
    st.lists(st.sampled_from([*" -()\n", "BMI", "TT1", "heat shock (HS)"]) | st.text(max_size=3))
)
def test_any_text_gives_valid_mentions(pieces):
    [document] = analysed("".join(pieces))
    for mention in Expander().expand(document).mentions:
        assert document.text[slice(*mention.span)] == mention.text


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Pressure fell by 12 mm Hg.", [("mm Hg", "millimetres of mercury")]),
        ("The deletion spans 3 Mb of DNA.", [("Mb", "megabase"), ("DNA", "deoxyribonucleic acid")]),
        ("The virus has one RNA.", [("RNA", "ribonucleic acid")]),
        ("Pebbles weighed 4 ± 1 (S.D.) stone.", [("S.D.", "standard deviation")]),
        ("The cytokine IL-37 rose with inflammation.", [("IL-37", "interleukin 37")]),
        ("We ran QZ-WVK and p-QZK on Qx43.", [("QZ-WVK", None), ("p-QZK", None), ("Qx43", None)]),
    ],
)
def test_everyday_acronyms_units_and_compounds(text, wanted):
    found = [(form, meaning and meaning.replace("-", " ")) for form, meaning, _ in mentions(text)]
    assert found == wanted


def test_the_built_in_glossary_is_clean():
    assert not [name for _, name, _ in shipped_layer().contents() if re.search(r"&\w+;", name)]
    spellings = [s for sense in shipped_layer().senses("ACE") for s in sense.spellings]
    assert "angiotensin-converting enzyme" in spellings
    assert not [spelling for spelling in spellings if "inhibitor" in spelling]


def test_a_long_text_is_judged_by_the_passage_of_the_acronym():
    filler = "The crystal held silica, ions and minerals. " * 200
    quiet = "Rules cut noise and alarms on the ward at night. " * 50
    text = f"{'Intro. ' * 100}{filler}{quiet}The QZ helped. {quiet}{filler}"
    expander = Expander(Glossary([Library(analysed(*LIBRARY))]))
    assert mentions(text, expander) == [("QZ", "quiet zone", "global")]


@pytest.mark.parametrize(
    ("fields", "source"),
    [
        ({"confidence": 0.55}, "global"),
        ({"confidence": 0.95}, "local"),
        ({"status": "added"}, "curator"),
    ],
)
def test_only_a_doubtful_suggestion_gives_way_to_the_glossary(fields, source):
    text = "Obese adults, by my ideas, BMI of 31, lost weight."
    document = Document("", text, pairs=(pair("BMI", "by my ideas", text, **fields),))
    assert [mention.source for mention in Expander().expand(document).mentions] == [source]
