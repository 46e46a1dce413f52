"""Turns a report's script into a regression test for the library's test suite."""
