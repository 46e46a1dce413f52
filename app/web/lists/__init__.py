"""The list of issues, its search, its bulk actions, the overview and the CSV files."""
