from abbrev_core import Pair
from abbrev_core.project.review import reshaping

TEXT = "A regulator of signaling (RGS) domain (RD)."


def test_a_step_by_word_takes_the_closing_bracket_along_in_both_directions():
    pair, forms = Pair.at(TEXT, (39, 41), [(2, 24)]), []
    for direction in (1, 1, -1, -1):
        pair = reshaping.moved(TEXT, pair, 3, direction, by_word=True)
        forms.append(pair.long_form.removeprefix("regulator of signaling"))
    assert forms == [" (RGS)", " (RGS) domain", " (RGS)", ""]
