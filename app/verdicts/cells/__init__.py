"""Judges the runs of one script on one build, and asks for the runs that the verdict still needs."""
