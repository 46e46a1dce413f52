"""Keeps the stored clusters and their names up to date."""
