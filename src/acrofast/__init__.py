"""Works out what each acronym in a corpus stands for, and expands it in context."""

from acrofast.abbreviation import abbreviate, abbreviate_many
from acrofast.extraction import extract

__all__ = ["abbreviate", "abbreviate_many", "extract"]
__version__ = "0.1.0"
