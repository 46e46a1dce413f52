"""One module for each command. `main` imports it only when that command runs."""
