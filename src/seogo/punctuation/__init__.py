"""Punctuating Classical Chinese."""
