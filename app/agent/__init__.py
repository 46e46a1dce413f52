"""The MCP server for a maintainer's coding agent. It uses only the dashboard's API, with the agent's token."""
