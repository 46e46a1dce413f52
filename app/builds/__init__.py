"""Builds, backends and the catalogue. Nothing here is particular to one library."""
