"""Text to Report: input formats, blocks, and choosing and repairing the script."""
