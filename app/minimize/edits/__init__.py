"""The edits that make a script smaller."""
