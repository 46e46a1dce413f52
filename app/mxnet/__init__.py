"""All that is known about MXNet, as tables."""
