"""Shrinks a script while its failure holds. It runs nothing itself."""
