"""Choose the language to transfer from."""
