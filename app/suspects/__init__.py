"""Finds the commits that may have fixed a bug or introduced it."""
