"""A maintainer's actions: rerun, cancel, approve, edit, overrule, minimise, and add builds."""
