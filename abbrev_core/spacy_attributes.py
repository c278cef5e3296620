"""`doc._.abbreviations` and `span._.long_form`, behaving as scispaCy's do.

They are kept in `doc.user_data` as offsets, so that a Doc can be saved or sent to another process,
and become spans when they are read.
"""

from collections.abc import Callable
from copy import copy
from typing import Any

from spacy.tokens import Doc, Span

# spaCy moves the offsets in keys of the shape ("._.", name, start, end) when it joins or cuts Docs.
# Under _LISTED is whether a use is given as a dict; under _LONG_FORM, offsets from the use's start.
_LISTED, _LONG_FORM = "abbrev_detector_listed", "abbrev_detector_long_form"
# Whatever was assigned that is no list of spans, where spaCy would keep it.
_ASSIGNED = ("._.", "abbreviations", None, None)
Offsets = tuple[int, int]


def _data(doc: Doc) -> dict[Any, Any]:
    """spaCy declares its keys as strings, though its own are tuples."""
    return doc.user_data


def _span(doc: Doc, start: int, end: int) -> Span | None:
    return doc.char_span(start, end, alignment_mode="expand") if start >= 0 else None


def _key(name: str, span: Span) -> tuple[str, str, int, int]:
    return "._.", name, span.start_char, span.end_char


def record(doc: Doc, use: Offsets, long_form: Offsets, *, as_dict: bool) -> None:
    _data(doc)["._.", _LISTED, *use] = as_dict
    _data(doc)["._.", _LONG_FORM, *use] = [edge - use[0] for edge in long_form]


def _stored(doc: Doc, name: str) -> dict[Offsets, Any]:
    # A Doc that version 0.2 saved has one list.
    for start, end, *long_form in _data(doc).pop("abbrev_detector", ()):
        record(doc, (start, end), tuple(long_form), as_dict=False)
    items = _data(doc).items()
    return {key[2:]: v for key, v in items if isinstance(key, tuple) and key[:2] == ("._.", name)}


def _clear(doc: Doc, name: str) -> None:
    _data(doc).pop(_ASSIGNED, None)
    for use in _stored(doc, name):
        del _data(doc)["._.", name, *use]


def forget_all(doc: Doc) -> None:
    _clear(doc, _LISTED)
    _clear(doc, _LONG_FORM)


def _as_dict(short: Span, long: Span | None) -> dict[str, Any]:
    return {
        f"{side}_{field}": getattr(span, field, None)
        for side, span in (("short", short), ("long", long))
        for field in ("text", "start", "end")
    }


class _Abbreviations(list[Any]):
    """scispaCy's list can be changed in place, so this one assigns itself after each change."""

    doc: Doc

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _assigning(change: Callable[..., Any]) -> Callable[..., Any]:
    def changed(items: _Abbreviations, *arguments: Any) -> Any:
        result = change(items, *arguments)
        _set_abbreviations(items.doc, items)
        return result

    return changed


for _name in ("append", "extend", "insert", "remove", "pop", "clear", "__setitem__", "__delitem__"):
    setattr(_Abbreviations, _name, _assigning(getattr(list, _name)))


def _abbreviations(doc: Doc) -> Any:
    if _ASSIGNED in _data(doc):
        return _data(doc)[_ASSIGNED]
    found = _Abbreviations(
        _as_dict(short, _long_span(short)) if as_dict else short
        for use, as_dict in _stored(doc, _LISTED).items()
        if (short := _span(doc, *use)) is not None
    )
    found.doc = doc
    return found


def _set_abbreviations(doc: Doc, value: Any) -> None:
    _clear(doc, _LISTED)
    if isinstance(value, list) and all(isinstance(item, Span) for item in value):
        _data(doc).update({_key(_LISTED, span): False for span in value})
    else:
        _data(doc)[_ASSIGNED] = copy(value)


def _long_span(span: Span) -> Any:
    doc, start = span.doc, span.start_char
    if _key(_LONG_FORM, span) in _data(doc):
        value = _data(doc)[_key(_LONG_FORM, span)]
    else:
        # A use may be less than a token, or its tokens may have been merged since.
        inside = (
            (use[0], value)
            for use, value in _stored(doc, _LONG_FORM).items()
            if span.start_char <= use[0] < span.end_char and _span(doc, *use) == span[:]
        )
        start, value = next(inside, (0, None))
    is_offsets = isinstance(value, list | tuple)
    return _span(doc, start + value[0], start + value[1]) if is_offsets else value


def _long_form(span: Span) -> Any:
    long = _long_span(span)
    is_text = isinstance(long, Span) and _data(span.doc).get(_key(_LISTED, span))
    return long.text if is_text else long


def _set_long_form(span: Span, value: Span | str | None) -> None:
    _data(span.doc)[_key(_LONG_FORM, span)] = (
        [value.start_char - span.start_char, value.end_char - span.start_char]
        if isinstance(value, Span)
        else value
    )


def set_extensions() -> None:
    """Not on import: spaCy imports this module in every program, wanted there or not."""
    Doc.set_extension("abbreviations", getter=_abbreviations, setter=_set_abbreviations, force=True)
    Span.set_extension("long_form", getter=_long_form, setter=_set_long_form, force=True)
