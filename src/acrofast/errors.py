"""The errors that acrofast raises on purpose. Their messages name the place and the cause, never a document's text."""


class AcrofastError(Exception):
    """Something that the user can put right. The command line prints it and exits with status 1."""


class InputError(AcrofastError, ValueError):
    """A corpus, gold list or name list cannot be read, or is past a stated limit."""


class DictionaryError(AcrofastError, ValueError):
    """A dictionary file is missing, damaged, foreign or too new."""


class ResourceError(AcrofastError):
    """The work needs more memory or disk than it has."""


class MissingExtraError(AcrofastError, ImportError):
    """An optional dependency is not installed."""
