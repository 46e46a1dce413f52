"""Reads what the words of a report say: the failure, the version, and how the script was started."""
