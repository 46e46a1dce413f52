"""Shrinks a script while it still shows the same defect. This package runs no script itself."""
