"""The queries behind the lists and the overview."""
