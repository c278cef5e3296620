from abbrev_core import Extractor
from tests.cli.running import abbrev
from tests.project.models.samples import lower_case_rejections, project


def test_a_ban_is_proposed_accepted_and_deleted(tmp_path):
    def is_suggested():
        return bool(Extractor.load(path).extract("We counted plaque forming units (pfu)."))

    project(path := tmp_path / "p.abbrev", *lower_case_rejections()).close()
    assert "keep rejecting all-lower-case short forms" in abbrev(["train", str(path)]).stderr
    rules = ["rules", str(path)]
    assert abbrev(rules).stdout.startswith("1\tproposed\tLeave out all-lower-case short forms\n2\t")
    assert is_suggested()
    abbrev([*rules, "--use", "1"])
    assert not is_suggested()
    abbrev([*rules, "--delete", "1"])
    assert is_suggested()
    assert "has no rule 99" in abbrev([*rules, "--delete", "99"], status=1).stderr
    assert "the kinds are" in abbrev([*rules, "--ban", "ugly ones"], status=1).stderr
