"""Users' files in (corpora, gold lists, name lists) and their tools' files out (exports)."""
