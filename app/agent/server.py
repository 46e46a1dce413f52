"""The server of `crashgrid mcp`, which offers the tools to a maintainer's coding agent."""

from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from app.agent.dashboard import Dashboard
from app.agent.tools import HOW_TO_PROPOSE, Tools

INSTRUCTIONS = f"""\
crashgrid runs the scripts of bug reports on real builds of a library. Many reports have no script that shows
their bug. Your task is to write one. Start with find_issues and read_issue.
{HOW_TO_PROPOSE}"""


class _StrictServer(MCPServer):
    """Refuses an unknown argument. Otherwise a mistyped one would silently get its default."""

    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **named: Any) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := sorted(set(arguments) - set(known))):
                names = ", ".join(known) or "none"
                raise ToolError(f"{name} has no argument {unknown[0]}. It takes {names}.")
        return await super().call_tool(name, arguments, *rest, **named)


def create_server(dashboard: Dashboard) -> MCPServer:
    tools = Tools(dashboard)
    server = _StrictServer(
        "crashgrid", instructions=INSTRUCTIONS, version=version("crashgrid"), log_level="WARNING"
    )
    reads, writes = ToolAnnotations(read_only_hint=True), ToolAnnotations(destructive_hint=False)
    for tool in (tools.find_issues, tools.read_issue, tools.list_builds, tools.read_trial, tools.read_log):
        server.add_tool(tool, annotations=reads, structured_output=False)
    for writing_tool in (tools.try_script, tools.propose_script):
        server.add_tool(writing_tool, annotations=writes, structured_output=False)
    return server
