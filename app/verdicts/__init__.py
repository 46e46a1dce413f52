"""Turns outcomes into verdicts and a conclusion, and chooses which runs to do next."""
