"""Finds the code in an issue, and joins it into candidate scripts."""
