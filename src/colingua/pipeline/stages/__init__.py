"""One module per DVC stage: load, call, save."""
