"""Zero-shot transfer, measured: one training per source, scored on every target."""
