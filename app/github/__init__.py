"""Everything that talks to GitHub: the webhook, the REST client, sync, users' rights and crashgrid's comment."""
