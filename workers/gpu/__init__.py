"""Finds the host's GPUs, and gives each to one run at a time."""
