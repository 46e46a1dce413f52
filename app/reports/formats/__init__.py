"""Files to Issues."""
