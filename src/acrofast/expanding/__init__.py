"""From a text to its mentions, and from those to the text with its expansions."""
