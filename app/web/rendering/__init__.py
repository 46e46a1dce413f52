"""Turns values into HTML."""
