"""Ranking measures and significance."""
