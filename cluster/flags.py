"""The flags that the user gave for `tripbound`, as far as the driver must understand them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from remote import CERTIFICATE, Command

# Each of these may name a file, which a worker cannot see.
INPUT_FLAGS = ("--from", "--puzzle", "--lift")


@dataclass(frozen=True)
class Flags:
    words: tuple[str, ...]

    @staticmethod
    def of(arguments: Sequence[str]) -> Flags:
        """With `--flag=value` as two words."""
        words: list[str] = []
        for argument in arguments:
            words += argument.split("=", 1) if argument.startswith("--") else [argument]
        return Flags(tuple(words))

    def has(self, *flags: str) -> bool:
        return any(flag in self.words for flag in flags)

    def value(self, flag: str) -> str | None:
        return self.words[self.words.index(flag) + 1] if flag in self.words[:-1] else None

    def command(self, program: Sequence[str], out: str = "") -> Command:
        """`program` with these flags, and with the files that they name."""
        words, inputs = list(self.words), {}
        for flag in INPUT_FLAGS:
            if path := file_named(self.value(flag)):
                inputs[flag] = (path.name, path.read_bytes())
                at = words.index(flag)
                del words[at : at + 2]
        # A task takes one of Dask's threads, so it uses one core unless the flags say otherwise.
        threads = [] if self.has("--threads") else ["--threads", "1"]
        quiet = [] if self.has("--quiet", "-q") else ["--quiet"]
        return Command([*program, "--json", *quiet, *threads, *words], inputs, out)


def file_named(value: str | None) -> Path | None:
    """A proof folder stands for its certificate. A value may also be hex, of any length."""
    for path in (Path(value), Path(value, CERTIFICATE)) if value else ():
        try:
            if path.is_file():
                return path
        except OSError:
            return None
    return None
