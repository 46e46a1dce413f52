"""What executes scripts: the Celery tasks, the builds and the sandbox."""
