"""A report's script as a test for its library's own suite."""
