"""Commands: dating."""
