"""Outcomes to Verdict and Conclusion, and which runs are still wanted."""
