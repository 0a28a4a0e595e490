from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final, type_check_only

_Path: TypeAlias = str | PathLike[str]
_Puzzle: TypeAlias = Puzzle | dict[str, Any] | _Path
_Form: TypeAlias = Literal["one-guardian", "two-guardians", "boat-pair"]
_View: TypeAlias = Literal["crossing", "states", "lollipop", "worksheet", "answer", "play"]

__all__ = [
    "Formula",
    "Puzzle",
    "Result",
    "__version__",
    "beans",
    "check_plan",
    "command_line",
    "design",
    "formula",
    "generate",
    "graph",
    "prove",
    "score",
    "solve",
    "solver_variables",
    "table",
    "verify",
]
__version__: str

@final
class Result:
    def __new__(cls, verdict: str, text: str, json: str) -> Result: ...
    @property
    def verdict(self) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...
    @type_check_only
    def __getattr__(self, key: str, /) -> Any: ...

@final
class Puzzle:
    def __new__(cls, puzzle: _Puzzle, *, people: int | None = None, boat: int | None = None) -> Puzzle: ...
    @property
    def people(self) -> int: ...
    @property
    def boat(self) -> int: ...
    @property
    def question(self) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...
    def draw(
        self,
        view: _View = "crossing",
        *,
        hide_best: bool = False,
        out: _Path | None = None,
        force: bool = False,
        time: float | None = None,
    ) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Formula:
    @property
    def variables(self) -> int: ...
    @property
    def clauses(self) -> list[list[int]]: ...
    def witness(
        self,
        model: Sequence[int],
        *,
        out: _Path | None = None,
        force: bool = False,
        time: float | None = None,
    ) -> Result: ...

def score(
    puzzle: _Puzzle,
    *,
    people: int | None = None,
    boat: int | None = None,
    explain: bool = False,
    out: _Path | None = None,
    force: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> Result: ...
def check_plan(
    puzzle: _Puzzle,
    plan: str | Sequence[Any] | dict[str, Any] | PathLike[str],
    *,
    people: int | None = None,
    boat: int | None = None,
    last: bool = False,
    time: float | None = None,
) -> Result: ...
def graph(
    puzzle: _Puzzle, *, people: int | None = None, boat: int | None = None, time: float | None = None
) -> Result: ...
def generate(
    count: int = 10,
    *,
    seed: int = 1,
    people: int = 8,
    boat: int = 2,
    min_trips: int | None = None,
    max_trips: int | None = None,
    rules: int | None = None,
    forms: Sequence[_Form] | None = None,
    unsolvable: float = 0.0,
    themes: Sequence[str] | None = None,
    time: float | None = None,
    threads: int | None = None,
) -> list[dict[str, Any]]: ...
def design(
    people: int | None = None,
    boat: int | None = None,
    *,
    rules: int | None = None,
    target: int | None = None,
    forms: Sequence[_Form] | None = None,
    choose_rowers: bool = False,
    guardians: Sequence[str] | None = None,
    unique: bool = False,
    puzzle: _Puzzle | None = None,
    seed: int = 1,
    no_search: bool = False,
    solver: str | None = None,
    out: _Path | None = None,
    proof: _Path | None = None,
    omit_proofs: bool = False,
    force: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> Result: ...
def solve(
    people: int | None = None,
    boat: int | None = None,
    *,
    target: int | None = None,
    seed: int = 1,
    work: int | None = None,
    from_: _Puzzle | None = None,
    puzzle: _Puzzle | None = None,
    allow: Sequence[str] | None = None,
    forbid: Sequence[str] | None = None,
    no_search: bool = False,
    fewest_forbidden: bool = False,
    solver: str | None = None,
    out: _Path | None = None,
    force: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> Result: ...
def prove(
    people: int | None = None,
    boat: int | None = None,
    *,
    method: Literal["sat", "enumerate"] | None = None,
    target: int | None = None,
    shard: str | None = None,
    estimate: bool = False,
    seed: int = 1,
    work: int | None = None,
    from_: _Puzzle | None = None,
    no_search: bool = False,
    solver: str | None = None,
    cubes: int | None = None,
    omit_proofs: bool = False,
    run_anyway: bool = False,
    out: _Path | None = None,
    force: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> Result: ...
def verify(
    *paths: _Path, strict: bool = False, time: float | None = None, threads: int | None = None
) -> Result: ...
def table(people: int | None = None, boat: int | None = None) -> Result: ...
def beans(
    piles: str | Sequence[Any] | dict[int, int] | PathLike[str] | None = None,
    *,
    euler: int | None = None,
    method: Literal["exact", "simulate", "sat"] | None = None,
    trace: bool = False,
    draw: _Path | None = None,
    out: _Path | None = None,
    force: bool = False,
    time: float | None = None,
) -> Result: ...
def formula(
    trips: int,
    *,
    people: int | None = None,
    boat: int | None = None,
    pin: _Puzzle | None = None,
    design: _Puzzle | None = None,
    encoding: Literal["folded", "plain"] = "folded",
    no_symmetry: bool = False,
    time: float | None = None,
) -> Formula: ...
def command_line(arguments: Sequence[str]) -> int: ...
def solver_variables() -> list[str]: ...
