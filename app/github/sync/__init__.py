"""Fetches a repository's issues and comments through the REST API."""
