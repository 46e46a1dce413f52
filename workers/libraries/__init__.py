"""Finds out what a library that came from a package index contains, and what its releases depend on."""
