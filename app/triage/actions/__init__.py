"""What a maintainer can do: rerun, cancel, approve, edit, overrule, minimise, and add builds."""
