"""Receives, stores and applies webhook deliveries."""
