"""Installs builds and tools into the cache, without root."""
