"""This package has the commands, and the supervisor that runs the child processes of `serve`."""
