"""The two hashes by which files know a text. Both are stored, so neither may change."""

import hashlib


def text_sha256(text: str) -> str:
    """Ids, projects and releases hold it, or its first digits."""
    return hashlib.sha256(text.encode()).hexdigest()


def text_number(text: str) -> int:
    """Models and mined files hold it, as a signed integer of 64 bits."""
    data = text.encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


def text_key(text: str) -> int:
    """What a model remembers of a text that it was trained on. White space does not count."""
    return text_number("".join(text.split()))
