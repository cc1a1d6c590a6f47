from os import PathLike
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["VERSION", "Flag", "Job", "Rows", "Verb", "run_command", "symbols", "verbs"]

VERSION: str

@final
class Flag:
    name: str
    help: str
    kind: str
    choices: list[str]
    default: str | None
    is_required: bool
    is_repeatable: bool
    makes_records: bool

@final
class Verb:
    words: list[str]
    about: str
    files: str | None
    flags: list[Flag]

@final
class Rows:
    output: bytes
    messages: list[str]
    failed: bool
    def __new__(
        cls,
        columns: list[tuple[str, str, bytes, list[tuple[int, int]]]],
        output: bytes,
        messages: list[str],
        failed: bool,
    ) -> Rows: ...
    def __getnewargs__(self) -> tuple[Any, ...]: ...
    def __len__(self) -> int: ...
    def names(self) -> list[str]: ...
    def find(self, name: str) -> tuple[int, str] | None: ...
    def fields(self, place: int, rows: int) -> list[str | None]: ...
    def missing(self, place: int) -> NDArray[np.bool_] | None: ...
    def numbers(self, place: int) -> NDArray[Any] | None: ...
    def padded(self, place: int) -> tuple[NDArray[np.uint32], int] | None: ...
    def digits(self, place: int, cells: int) -> tuple[NDArray[np.uint8], int]: ...
    def arrow_stream(self) -> object: ...

@final
class Job:
    def __new__(cls, words: tuple[str, ...]) -> Job: ...
    def run(
        self, records: list[str] | bytes | NDArray[np.uint8] | None, progress: bool
    ) -> Rows: ...

def verbs() -> list[Verb]: ...
def symbols() -> bytes: ...
def run_command(words: list[str], program: str | PathLike[str]) -> int: ...
