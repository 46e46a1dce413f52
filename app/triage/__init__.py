"""The service's use cases: it stores reports, queues runs, records outcomes and recovers from failures."""
