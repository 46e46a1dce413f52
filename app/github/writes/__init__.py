"""Changes that a maintainer makes on GitHub through crashgrid: drafting, requesting and sending them."""
