"""An exact, SAT-backed solver for river crossings and the bean game, whose answers carry their evidence.

Each function is the command of the same name, and its keywords are that command's flags.

>>> import tripbound
>>> tripbound.score({"people": ["Ann", "Bob", "Cy"]}).trips
3
"""

from ._native import (
    Formula,
    Puzzle,
    Result,
    __version__,
    beans,
    check_plan,
    design,
    formula,
    generate,
    graph,
    prove,
    score,
    solve,
    table,
    verify,
)
from .errors import (
    Error,
    FileError,
    InputError,
    LimitError,
    RejectedError,
    TooFewPuzzlesWarning,
    UndecidedError,
)

__all__ = [
    "Error",
    "FileError",
    "Formula",
    "InputError",
    "LimitError",
    "Puzzle",
    "RejectedError",
    "Result",
    "TooFewPuzzlesWarning",
    "UndecidedError",
    "__version__",
    "beans",
    "check_plan",
    "design",
    "formula",
    "generate",
    "graph",
    "prove",
    "score",
    "solve",
    "table",
    "verify",
]
