"""The commits that may have fixed a bug, or brought it in."""
