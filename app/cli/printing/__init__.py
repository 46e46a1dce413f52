"""Prints results and progress for a terminal."""
