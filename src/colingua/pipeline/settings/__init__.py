"""The types of the keys in params.yaml and shared.yaml."""
