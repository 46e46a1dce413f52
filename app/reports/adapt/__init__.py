"""Adaptations are guesses that change what the reporter's code does. Each counts only if a run confirms it."""
