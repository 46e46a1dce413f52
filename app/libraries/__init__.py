"""The libraries under test. Each has a folder, and the rest of the code gets it from `registry.py`."""
