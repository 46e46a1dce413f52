"""Runs one script on one build under bubblewrap or Landlock."""
