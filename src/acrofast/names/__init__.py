"""From names to their acronyms, with what a corpus says of them."""
