"""Webhook deliveries, the REST client, sync, rights and the comment."""
