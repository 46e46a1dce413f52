"""Reads Issues from files: GitHub's JSON, mail, Markdown and scripts."""
