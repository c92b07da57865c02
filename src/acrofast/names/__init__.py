"""From names to the acronyms that a corpus uses for them."""
