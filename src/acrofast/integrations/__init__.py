"""Adapters for other libraries. Each imports its library; nothing else in acrofast imports them."""
