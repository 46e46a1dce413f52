"""The supervisor confines a program with Landlock and seccomp, and answers the calls that those cannot judge alone.

It starts for every run, so it imports only modules that load at once: no `re`, `enum`, `pathlib` or `typing`.
"""
