"""Fetching from PubMed through NCBI's E-utilities. Nothing else in the product uses the network."""

import html
import io
import re
import ssl
import time
import urllib.request
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import unquote_plus, urlencode

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.fields.citation import pmid_in
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.encodings import decode
from abbrev_core.formats.streams.report import ReadReport
from abbrev_core.formats.streams.source import Source
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document

NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
# NCBI speaks of 10,000, and gives one fewer.
SEARCH_CEILING = 9_999
BATCH = 200
RETRY_SECONDS = (1.0, 2.0, 4.0, 8.0)
_TIMEOUT_SECONDS = 30
_ERROR = re.compile(r'<ERROR>(.*?)</ERROR>|"error"\s*:\s*"([^"]*)"', re.S)
# PubMed has no such records, or cannot follow the query: asking again would not help.
_NOTHING_THERE = re.compile(r"ID list is empty|Empty id list|Empty result", re.I)
_FINAL = re.compile(r"invalid|empty term|syntax", re.I)
# NCBI gives these failures of its own servers the status 400, as if the question were at fault.
_BACKEND_FAILURE = re.compile(r"Status:\s*Timeout|proxy_stream\(\)", re.I)
_ROOTS = {"esearch": "eSearchResult", "efetch": "PubmedArticleSet"}


@dataclass(frozen=True)
class Access:
    base_url: str = NCBI
    email: str = ""
    api_key: str = ""


def pmids_in(text: str) -> list[str]:
    """The PMIDs of a list as people paste it: bare, labelled or as links, with any separator."""
    bare = re.sub(r"(?i)\S*(?:pubmed|nih\.gov)/(\d+)\S*?(?=[\s,;]|$)", r"\1", text)
    words = re.sub(r"""(?i)pmids?\b|pmid|[,;:"'|\[\]\ufeff]""", " ", bare).split()
    for word in words:
        if not pmid_in(word.rstrip(".")):
            raise AbbrevError(f"{word[:60]!r} is not a PMID")
    return list(dict.fromkeys(pmid_in(word.rstrip(".")) for word in words))


class _TemporaryFailure(Exception):
    """A failure that may be over by the next try."""


@cache
def _certificates() -> ssl.SSLContext:
    """The system's own. A bundled Python has none on macOS, and hospitals add theirs."""
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class PubMed:
    def __init__(self, access: Access, report: ReadReport, progress: Progress = silent) -> None:
        if not re.match(r"https?://[^/\s]", access.base_url):
            raise AbbrevError(f"{access.base_url}: PubMed's address must begin with https://")
        self._access, self._report, self._progress = access, report, progress
        self._stage, self._share = "", 0.0
        self._not_before = 0.0

    def search(self, query: str, limit: int = SEARCH_CEILING) -> list[str]:
        self._stage = "Searching PubMed"
        reply = self._ask("esearch", {"term": query, "retmax": min(limit, SEARCH_CEILING)})
        pmids = re.findall(r"<Id>(\d+)</Id>", reply)[:limit]
        count = int(next(iter(re.findall(r"<Count>(\d+)</Count>", reply)), 0))
        for _, phrase in re.findall(r"<((?:Quoted)?Phrase|Field)NotFound>([^<]*)", reply):
            self._report.warnings.append(f"PubMed: does not know {html.unescape(phrase)}")
        if not pmids:
            raise AbbrevError(f"PubMed: nothing matches {query}")
        if count > len(pmids):
            advice = "; a search gives no more, so split it by date, as in 2020:2022[dp]"
            self._report.warnings.append(
                f"PubMed: {count:,} records match, and the first {len(pmids):,} are fetched"
                + (advice if len(pmids) >= SEARCH_CEILING else "")
            )
        return pmids

    def fetch(self, pmids: Iterable[str]) -> Iterator[Document]:
        """If PubMed fails midway, what has come is kept, and the report names the rest."""
        wanted = list(dict.fromkeys(pmids))
        for done in range(0, len(wanted), BATCH):
            self._stage, self._share = "Fetching from PubMed", done / len(wanted)
            batch = wanted[done : done + BATCH]
            try:
                found = self._documents(self._ask("efetch", {"id": ",".join(batch)}))
            except AbbrevError as error:
                if not done:
                    raise
                rest = f"{len(wanted) - done:,} PMIDs, from {batch[0]} on, are not fetched"
                self._report.problems.append(f"{error}; {rest}")
                return
            returned = {document.id for document in found}
            self._report.problems += [
                f"PubMed: PMID {pmid}: no such record" for pmid in batch if pmid not in returned
            ]
            yield from found

    def _documents(self, reply: str) -> list[Document]:
        from abbrev_core.formats.literature import pubmed_xml

        source = Source(io.BytesIO(reply.encode()), "PubMed", self._report)
        source.encoding = "utf-8"
        return list(pubmed_xml.read(source)) if reply else []

    def _ask(self, utility: str, question: Mapping[str, object]) -> str:
        delays = list(RETRY_SECONDS)
        while True:
            self._wait()
            try:
                return self._post(utility, question)
            except _TemporaryFailure as failure:
                if not delays:
                    tries = len(RETRY_SECONDS) + 1
                    raise AbbrevError(f"PubMed: {failure} (tried {tries} times)") from None
                self._pause(delays.pop(0))
            finally:
                self._pause(1 / 10 if self._access.api_key else 1 / 3)

    def _pause(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def _wait(self) -> None:
        self._progress(self._stage, self._share or None)
        while (left := self._not_before - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
            self._progress(self._stage, self._share or None)

    def _post(self, utility: str, question: Mapping[str, object]) -> str:
        access = self._access
        fields = {"db": "pubmed", "retmode": "xml", "tool": "abbrev-curator", **question}
        fields |= {"email": access.email, "api_key": access.api_key}
        form = urlencode({name: value for name, value in fields.items() if value}, errors="replace")
        address = f"{access.base_url.rstrip('/')}/{utility}.fcgi"
        try:
            try:
                response = urllib.request.urlopen(
                    address, form.encode(), _TIMEOUT_SECONDS, context=_certificates()
                )
            except HTTPError as refusal:
                response = refusal
            with response:
                reply = decode(response.read(limits.WHOLE_FILE))
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise _TemporaryFailure(f"{access.base_url} cannot be reached: {cause}") from None
        except ValueError as error:
            raise AbbrevError(f"{access.base_url}: is not an address ({error})") from None
        if (asked := response.headers.get("Retry-After", "")).isdecimal():
            self._pause(min(int(asked), 60))
        return _checked(reply, response.status, _ROOTS[utility])


def _checked(reply: str, status: int, root: str) -> str:
    """E-utilities report many failures in the body of a reply whose status is 200."""
    is_whole = re.search(rf"(</{root}>|<{root} ?/>)\s*$", reply[-200:])
    error = None if is_whole and "<ERROR>" not in reply else _ERROR.search(reply)
    if status == 200 and is_whole and not error:
        return reply
    if error:
        cause = " ".join(html.unescape(error[1] or error[2] or "an unnamed error").split())[:300]
    else:
        cause = "the reply is cut short, or not from E-utilities"
        cause = cause if status == 200 else f"the server answers with status {status}"
    if _BACKEND_FAILURE.search(html.unescape(unquote_plus(reply))):
        raise _TemporaryFailure("NCBI's servers did not answer in time")
    if _NOTHING_THERE.search(cause):
        return ""
    if _FINAL.search(cause) or (400 <= status < 500 and status not in (408, 429)):
        raise AbbrevError(f"PubMed: {cause}")
    raise _TemporaryFailure(cause)
