"""Works out what each acronym in a corpus stands for, and expands it in context."""

__version__ = "0.1.0"
