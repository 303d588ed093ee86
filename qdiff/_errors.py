class UsageError(ValueError):
    """An option, a backend or a stored file that cannot be used. The message says why."""
