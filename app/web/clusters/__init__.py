"""The pages and forms of clusters."""
