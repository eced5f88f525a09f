"""Commands: vocabulary."""
