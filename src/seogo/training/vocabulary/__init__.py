"""Training vocabulary models: the default method and the paper's."""
