"""A report's script as a test for MXNet's own suite."""
