"""Commands: linking."""
