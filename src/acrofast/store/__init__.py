"""The dictionary file: its container, its entries, and how they are packed and read."""
