"""Training dating models: the default method and the paper's."""
