"""Great Expectations checks of what the stages consume and produce."""
