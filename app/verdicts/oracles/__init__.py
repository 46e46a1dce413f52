"""An oracle says what a run must show for a claim to be shown, and for it to be gone."""
