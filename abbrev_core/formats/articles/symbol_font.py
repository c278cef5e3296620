"""Greek that is typed as Latin letters in the Symbol font, as older manuscripts have it."""

_LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-£³´®¢¹»"
_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≤≥×→′≠≈"
_TO_GREEK = str.maketrans(_LATIN, _GREEK)
# Word and PDFs may keep the font's characters in the private area from U+F000.
FROM_PRIVATE_AREA = {0xF000 + code: chr(code).translate(_TO_GREEK) for code in range(0x20, 0x100)}


def from_symbol_font(text: str) -> str:
    return text.translate(_TO_GREEK).translate(FROM_PRIVATE_AREA)
