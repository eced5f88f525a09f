"""Linking catalogue records across languages, by meaning and sound."""
