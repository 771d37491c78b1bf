from kata.text import Text


class KataError(Exception):
    """Something the user can put right. The command line shows it as one sentence, and exits 2."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.en
