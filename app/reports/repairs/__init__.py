"""Repairs make pasted code run without changing its meaning. Each returns the code, and a note for each change."""
