"""crashgrid runs the scripts in bug reports on real builds, and shows where each crash still happens."""
