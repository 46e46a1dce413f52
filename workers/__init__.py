"""This package runs scripts. It contains the Celery workers, the installer of builds, and the sandbox."""
