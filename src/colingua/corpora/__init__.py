"""One reader per file format, and downloads."""
