"""What a call raises. Each message is the one that the command line prints, with keywords in place of flags."""


class Error(Exception):
    """The base of all the others."""


class InputError(Error, ValueError):
    """The arguments or the text are bad. The message says where, what and what next."""


class LimitError(Error):
    """The request is sound, but past a stated limit of size."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class RejectedError(Error):
    """A certificate, proof, model or claim is false or damaged."""


class UndecidedError(Error):
    """The time ran out before there was anything to report."""


class TooFewPuzzlesWarning(UserWarning):
    """`generate` returned fewer puzzles than were asked for."""
