"""Turns the text of an issue into a Report: its candidate scripts, reported failure, version and needs."""
