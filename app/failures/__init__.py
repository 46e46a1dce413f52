"""Text to Failure: trace parsers, and what makes two failures the same."""
