"""Reads what a report says that its script prints, or should print, and compares printed values."""
