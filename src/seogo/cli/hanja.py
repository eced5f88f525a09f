"""Commands: hanja."""
