"""Fetching from PubMed, against a server on the loopback interface."""

from itertools import pairwise

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.formats.literature import eutils
from tests.formats.samples import CITATIONS, PMIDS, TEXTS


@pytest.fixture
def report():
    return ReadReport()


@pytest.fixture
def pubmed(server, report):
    return eutils.PubMed(eutils.Access(server.url, "curator@example.org", "key"), report)


def gaps(server):
    return [later["at"] - earlier["at"] for earlier, later in pairwise(server.requests)]


def test_pmids_as_people_paste_them():
    pasted = "PMID: 12, 34;56\r\nhttps://pubmed.ncbi.nlm.nih.gov/78/ 12\tpmid90."
    assert eutils.pmids_in(pasted) == ["12", "34", "56", "78", "90"]
    with pytest.raises(AbbrevError, match="'PMC12' is not a PMID"):
        eutils.pmids_in("34 PMC12")


def test_pmids_are_posted_in_batches_and_the_missing_are_named(server, pubmed, report):
    found = list(pubmed.fetch([*map(str, range(1, eutils.BATCH + 1)), *PMIDS]))
    assert [document.text for document in found] == TEXTS
    assert [len(request["id"].split(",")) for request in server.requests] == [eutils.BATCH, 2]
    said = {"path": "/eutils/efetch.fcgi", "db": "pubmed", "tool": "abbrev-curator"}
    said |= {"email": "curator@example.org", "api_key": "key"}
    assert said.items() <= server.requests[0].items()
    assert len(report.problems) == eutils.BATCH
    assert report.problems[0] == "PubMed: PMID 1: no such record"


@pytest.mark.parametrize(("key", "a_second"), [("", 3), ("key", 10)])
def test_requests_keep_to_the_rate(server, report, key, a_second):
    pubmed = eutils.PubMed(eutils.Access(server.url, api_key=key), report)
    list(pubmed.fetch(pubmed.search("heat")))
    assert gaps(server)[0] >= 1 / a_second


def test_a_search_says_when_it_meets_the_ceiling(server, pubmed, report):
    server.matches = range(1, 12_001)
    assert len(pubmed.search("heat & cold[mh]")) == eutils.SEARCH_CEILING
    assert server.requests[0]["term"] == "heat & cold[mh]"
    assert "12,000 records match, and the first 9,999 are fetched" in report.warnings[0]
    server.matches = []
    with pytest.raises(AbbrevError, match="nothing matches frost"):
        pubmed.search("frost")


@pytest.mark.parametrize(
    "failure",
    [
        (429, '{"error":"API rate limit exceeded"}'),
        (502, "<html>Bad gateway</html>"),
        (200, "<eFetchResult><ERROR>Cannot connect to the backend</ERROR></eFetchResult>"),
        (200, CITATIONS["pubmed-xml"][:-200]),
        (400, "<eFetchResult><ERROR>Failed to retrieve; Status: Timeout</ERROR></eFetchResult>"),
        (400, "Error: CEFetchPApplication::proxy_stream(): Invalid reply"),
    ],
    ids=["rate", "gateway", "error in a 200", "cut short", "timeout in a 400", "proxy in a 400"],
)
def test_a_passing_failure_is_tried_again_with_back_off(server, pubmed, report, failure):
    server.script = [failure, failure]
    assert [document.text for document in pubmed.fetch(PMIDS)] == TEXTS
    assert gaps(server)[1] >= eutils.RETRY_SECONDS[1]
    assert report.problems == []


def test_a_refusal_is_not_tried_again(server, pubmed):
    server.script = [(400, '{"error":"API key invalid"}')]
    with pytest.raises(AbbrevError, match="PubMed: API key invalid"):
        list(pubmed.fetch(PMIDS))
    assert len(server.requests) == 1


def test_what_has_come_is_kept_when_pubmed_fails_for_good(server, pubmed, report, monkeypatch):
    monkeypatch.setattr(eutils, "BATCH", 1)
    server.script = [None, *[(503, "")] * 3]
    assert [document.id for document in pubmed.fetch(PMIDS)] == PMIDS[:1]
    [problem] = report.problems
    assert "status 503 (tried 3 times)" in problem
    assert f"from {PMIDS[1]} on" in problem
