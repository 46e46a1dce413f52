"""Signing in, rights, and the checks on every request."""
