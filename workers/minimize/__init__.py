"""Runs the search of `app/minimize/` in the sandbox."""
