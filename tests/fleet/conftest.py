from tests.builds.conftest import build, cache_path, cards, copy_build, no_driver, own_cache, shared, tree  # noqa: F401
