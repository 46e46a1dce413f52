"""A run of one script on one build, its outcome, and the failures that the outcome shows."""
