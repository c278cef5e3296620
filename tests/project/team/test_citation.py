"""Licences and ORCIDs, as Hugging Face and the Citation File Format want them."""

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.team.release.citation import Citation, as_cff

ORCID = "0000-0002-1694-233X"


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("ODC-By-1.0", {"license": "odc-by"}),
        ("ODbL", {"license": "odbl"}),
        ("PDDL-1.0", {"license": "pddl"}),
        ("CC BY 4.0", {"license": "cc-by-4.0"}),
        ("Our own terms, v2.1", {"license": "other", "license_name": "our-own-terms-v2.1"}),
        ("自定义", {"license": "other", "license_name": "custom"}),
        ("", {}),
    ],
)
def test_a_licence_has_the_name_that_hugging_face_lists(typed, fields):
    assert Citation(licence=typed).tidied().hub_fields == fields


@pytest.mark.parametrize(
    "after",
    [
        f" {ORCID}",
        f", {ORCID.lower()}",
        f" (ORCID: {ORCID})",
        f" <https://orcid.org/{ORCID}>",
        f" [{ORCID.replace('-', ' ')}]",
    ],
)
def test_an_orcid_may_follow_a_name(after):
    cited = Citation(authors=(f"Doe, Jo Ann{after}; {{Lab 2000}}",)).tidied()
    assert cited == cited.tidied() and not cited.doubtful_authors
    assert cited.byline == f"Doe, Jo Ann (https://orcid.org/{ORCID}); Lab 2000"
    assert cited.reference("1", "2030-01-02").startswith("Doe, Jo Ann; Lab 2000 (2030)")
    assert as_cff(cited, "1", "2030-01-02").partition("authors:\n")[2].splitlines() == [
        '  - family-names: "Doe"',
        '    given-names: "Jo Ann"',
        f'    orcid: "https://orcid.org/{ORCID}"',
        '  - name: "Lab 2000"',
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Doe, Jo 0000-0002-1694-2339", "not a valid ORCID"),
        ("Doe, Jo 0000-002-1694-233X", "not a valid ORCID"),
        (f"Doe, Jo; {ORCID}", "after a name"),
        (f"Jo Doe {ORCID}, Al Poe {ORCID}", "several ORCIDs"),
    ],
)
def test_a_doubtful_orcid_is_refused(typed, cause):
    with pytest.raises(AbbrevError, match=cause):
        Citation(authors=(typed,)).tidied()
