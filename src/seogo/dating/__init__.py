"""Dating a text by its spelling: features, estimators, evidence, results, metrics and reports."""
