"""crashgrid: bug reports in, status matrices out."""
