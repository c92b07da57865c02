"""Works out what each acronym in a corpus stands for, and expands it in context."""

from acrofast.abbreviation import abbreviate, abbreviate_many

__all__ = ["abbreviate", "abbreviate_many"]
__version__ = "0.1.0"
