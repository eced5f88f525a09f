"""Training the punctuation model."""
