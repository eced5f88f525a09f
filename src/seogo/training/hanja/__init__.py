"""Training the Hanja converter."""
