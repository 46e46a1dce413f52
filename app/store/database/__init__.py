"""Connecting to SQLite and PostgreSQL, transactions, migrations and backups."""
