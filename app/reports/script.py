"""The Script, which is the code to run with its environment variables and arguments."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property

SCRIPT_FILE = "script.py"  # its name in the sandbox, and so in its traces


@dataclass(frozen=True)
class Script:
    code: str
    env: dict[str, str] = field(default_factory=dict)
    args: list[str] = field(default_factory=list)

    @cached_property
    def hash(self) -> str:
        content = json.dumps([self.code, self.env, self.args], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()
