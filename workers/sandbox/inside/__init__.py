"""These programs run inside the sandbox, on the build's Python."""
