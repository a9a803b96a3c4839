"""The one error type, and the check that every argument of bytes goes through."""

from typing import TypeAlias

BytesLike: TypeAlias = bytes | bytearray | memoryview


class Error(ValueError):
    """A bad value. The message names the cause, and `kind` is a fixed word for it, such as "not-on-curve"."""

    __module__ = "sextic"

    def __init__(self, message: str, kind: str = "invalid-input") -> None:
        super().__init__(message)
        self.kind = kind


def as_bytes(value: BytesLike, what: str) -> bytes:
    # Text could be meant as UTF-8 or as hexadecimal, and bytes(5) is five zeros.
    if not isinstance(value, BytesLike):
        raise TypeError(f"{what} must be bytes, not {type(value).__name__}")
    return bytes(value)
