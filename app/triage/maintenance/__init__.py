"""Erases deleted text, and shortens old logs."""
