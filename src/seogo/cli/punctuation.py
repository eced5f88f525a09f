"""Commands: punctuation."""
