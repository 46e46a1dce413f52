"""The pages and forms of one issue."""
