"""The use cases: ingest a report, queue runs, record an outcome, recover."""
