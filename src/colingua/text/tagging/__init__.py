"""Universal part-of-speech tags, from several back ends behind one interface."""
