"""These are the errors that qdiff reports to a user as a message, without a traceback."""

NOT_ON_WINDOWS = (
    "qdiff does not run on Windows itself; run it in WSL, which `wsl --install` sets up"
)


class UsageError(ValueError):
    """An option, a backend or a stored file cannot be used. The message says why."""


class InvalidFile(UsageError):
    """A circuit or a suite has a mistake in it."""

    def __init__(
        self, message: str, file: str, line: int | None, column: int | None, excerpt: str = ""
    ) -> None:
        place = ":".join(str(part) for part in (file, line, column) if part)
        super().__init__(f"{place}: {message}\n{excerpt}".rstrip())
        self.details = message, file, line, column, excerpt


class Unavailable(Exception):
    """An SDK is missing or broken."""
