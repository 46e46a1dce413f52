"""Draws a conclusion from the cells of each script, and from the state of each claim."""
