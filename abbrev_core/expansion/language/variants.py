"""Short forms that are made from another: hMSC from MSC, IL-6R from IL-6, TT1 from TT."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# What may stand before or after a base, and how that words the base's meaning.
_PREFIXES = {
    "h": "human {}",
    "m": "mouse {}",
    "p": "phosphorylated {}",
    "r": "recombinant {}",
    "rh": "recombinant human {}",
    "s": "soluble {}",
}
_SUFFIXES = {"R": "{} receptor", "Ab": "{} antibody", "BP": "{} binding protein"}
_PREFIXED = re.compile(rf"({'|'.join(_PREFIXES)})-?([A-Z].*[A-Z\d].*)")
_SUFFIXED = re.compile(rf"(..+?)-?({'|'.join(_SUFFIXES)})")
_NUMBERED = re.compile(
    r"(.+[^\W\d_])(?:-?(\d{1,2}[a-zA-Z]?)|[- ](I{1,3}|IV)|(?<=[A-Z])-?(alpha|beta|gamma|[α-ω])\b"
    r"|\(([A-Z\d])\))"
)


class Variant(NamedTuple):
    base: str
    # The variant's meaning, with braces for that of the base.
    wording: str
    is_numbered: bool = False
    # Whether a number follows the base directly. Such a form is often a name of its own, as DNA2.
    may_be_a_name: bool = False

    def meaning(self, of_base: str) -> str:
        return self.wording.format(of_base)


def as_variant(form: str) -> Iterator[Variant]:
    """Each way in which a singular short form may have been made from another."""
    # The 2 of FiO2 belongs to the oxygen.
    if not form.endswith("O2") and (found := _NUMBERED.fullmatch(form)):
        base, label = filter(None, found.groups())
        yield Variant(
            base, "{} " + label, is_numbered=True, may_be_a_name=form[len(base)].isdigit()
        )
    if found := _PREFIXED.fullmatch(form):
        yield Variant(found[2], _PREFIXES[found[1]])
    if (found := _SUFFIXED.fullmatch(form)) and len(found[1]) > 2:
        yield Variant(found[1], _SUFFIXES[found[2]])
