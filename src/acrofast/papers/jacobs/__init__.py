"""Jacobs, Itai and Wintner, "Acronyms: Identification, Expansion and Disambiguation". See docs/jacobs.md."""
