"""Stores issues, and reads them into reports."""
