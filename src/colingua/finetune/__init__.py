"""One training engine, and the models that it trains."""
