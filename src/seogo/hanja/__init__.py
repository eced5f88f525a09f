"""Hangul to mixed script, and back."""
