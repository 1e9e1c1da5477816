"""Features of language pairs, one file per feature."""
