from abbrev_core.project.team import workload
from abbrev_core.project.team.merging import merge
from tests.teamwork import AKI, TEXT, WIDE_AKI, annotate, sheet


def test_who_has_what_how_far_and_when_merged(chief, hand_out):
    a, _ = hand_out("a", "b", overlap=1)
    annotate(a, "d0", AKI)
    a.accept(sheet(a, "d1"), AKI)
    annotate(chief, "d0", WIDE_AKI)
    merge(chief, [a.store.path])
    first, second, own = workload.gather(chief.store)
    assert first.row()[:5] == ("a", "10", "1 (10%)", "1", "–") and first.last_merged
    assert second.row() == ("b", "10", "0 (0%)", "0", "–", "never", "never")
    assert own.row()[:5] == ("chief", "0", "–", "–", "1 complete")
    assert first.tasks[0][1:] == ("d1", f"{TEXT} Cohort 1.", "started", True, ("b",), False)
    assert first.tasks[-1][3:] == ("complete", True, ("b", "chief"), True)
    assert workload.gather(a.store)[0].row()[:4] == first.row()[:4]
    chief.undo()
    assert workload.gather(chief.store)[0].last_merged is None
