"""The ways in which a typed word may be a core with something written onto it."""

from acrofast.languages import Language


def splits(word: str, language: Language | None) -> list[tuple[str, str, str]]:
    """Each as prefix, core and suffix, from the whole word to the shortest core."""
    if language is None:
        return [("", word, "")]
    prefixes = ["", *filter(word.startswith, language.prefixes)]
    suffixes = ["", *filter(word.endswith, language.suffixes)]
    found = [
        (prefix, word[len(prefix) : len(word) - len(suffix)], suffix) for prefix in prefixes for suffix in suffixes
    ]
    return sorted((split for split in found if len(split[1]) > 1 or split[1] == word), key=lambda split: -len(split[1]))
