"""Checks labels before they are added, because GitHub would create a label that does not exist."""

import difflib
from collections.abc import Sequence

from app.errors import InputError
from app.github.client import Client


def check_labels(client: Client, repository: str, names: Sequence[str]) -> None:
    """GitHub ignores the case of a label's name."""
    labels = client.get_all(repository, f"/repos/{repository}/labels")
    known = {label["name"].lower(): label["name"] for label in labels}
    for name in names:
        if name.lower() not in known:
            similar = difflib.get_close_matches(name.lower(), known, n=1)
            hint = f" Did you mean “{known[similar[0]]}”?" if similar else ""
            raise InputError(f"{repository} has no label “{name}”.{hint}")
