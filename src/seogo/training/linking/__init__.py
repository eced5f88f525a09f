"""Recipes for linking: the dictionaries, the default model and the paper's."""
