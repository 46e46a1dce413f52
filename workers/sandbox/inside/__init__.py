"""The programs that run inside the sandbox, on the build's own Python."""
