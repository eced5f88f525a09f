"""Scripts, Han variants and readings, edits and windows: what every job knows about text."""
