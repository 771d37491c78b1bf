"""The error that a user can put right, and the wording of errors."""

from kata.text import Text, verbatim


class KataError(Exception):
    """Something the user can put right. The command line shows it as one sentence, and exits 2."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.en


def problem_in(error: KataError | OSError, with_path: bool = True) -> Text:
    """Return what went wrong, in words for the user."""
    if isinstance(error, KataError):
        return error.message
    cause = error.strerror or str(error)
    return verbatim(f"{error.filename}: {cause}" if with_path and error.filename else cause)


def with_advice(error: Text, advice: Text | None) -> Text:
    return verbatim("\n").join([error, advice]) if advice else error
