"""The database: its tables, its queries, and the connection to it."""
