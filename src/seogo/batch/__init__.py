"""A job that edits text, run over many files: on all cores or on a cluster, and resumable."""
