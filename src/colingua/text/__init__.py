"""Sentences, tokens and tags."""
