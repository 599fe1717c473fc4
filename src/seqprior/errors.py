"""Errors that a user can mend, which the workflow shows without a traceback."""


class InputError(ValueError):
    """A file or a setting is wrong. The message says which, why, and what to do."""
