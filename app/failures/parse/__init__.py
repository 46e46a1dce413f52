"""Finds the failures in a pasted trace or in the output of a run."""
