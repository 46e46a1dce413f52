"""The JSON API. Its models are its documentation."""
