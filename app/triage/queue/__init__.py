"""Requests, admits, claims and recovers the runs and jobs in the queue."""
