"""Reads the failure, the version and the command line from the prose of an issue."""
