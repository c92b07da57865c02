"""Small helpers that know nothing of acronyms. Every other package may use them."""
