"""The tools that acrofast is measured beside, each in its best honest form."""
