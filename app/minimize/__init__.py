"""Shrinks a script while it still fails the same way. This package runs no script itself."""
