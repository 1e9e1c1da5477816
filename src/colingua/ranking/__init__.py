"""Pair tables, rankers and their cross-validation."""
