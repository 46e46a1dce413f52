"""Reads failures from text, and decides whether two failures are the same."""
