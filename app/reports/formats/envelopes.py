"""Takes the issues out of the objects in which GitHub's search and its GraphQL API return them."""

from collections.abc import Iterator, Mapping

from app.errors import InputError

_ENVELOPE_KEYS = ("items", "data", "nodes", "edges", "node")
_POST_KEYS = {"title", "body"}


def unwrap(value: object) -> Iterator[object]:
    """Yield the issues in an envelope. Any other value is yielded as it is."""
    if not isinstance(value, Mapping) or not _POST_KEYS.isdisjoint(value):
        yield value
        return
    errors = value.get("errors")
    if isinstance(errors, list) and errors and isinstance(errors[0], Mapping):
        raise InputError(f"it is an error from GitHub: {str(errors[0].get('message'))[:200]}")
    contents = [value[key] for key in _ENVELOPE_KEYS if key in value]
    yield from _find_posts(contents) if contents else [value]


def _find_posts(contents: list[object]) -> Iterator[object]:
    """A GraphQL query chooses its own names and depth, so every branch is searched."""
    to_visit = contents[::-1]
    while to_visit:
        value = to_visit.pop()
        if isinstance(value, list):
            to_visit += reversed(value)
        elif isinstance(value, dict) and _POST_KEYS.isdisjoint(value):
            to_visit += reversed(value.values())
        elif isinstance(value, dict):
            yield value
