"""One recipe for each job, the papers' methods, and the encoder and loop that they share."""
