"""The queue of runs and jobs: requesting, admitting, claiming and recovering them."""
