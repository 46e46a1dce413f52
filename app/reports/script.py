"""The Script, which is the code to run with its environment variables, arguments, files and packages."""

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
    files: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each attached file, by its name
    packages: tuple[str, ...] = ()  # those that crashgrid supplies, by the names that the code imports

    @cached_property
    def hash(self) -> str:
        """Files and packages count only if there are any, so that the hashes of stored scripts stay the same."""
        extras = [self.files, self.packages] if self.files or self.packages else []
        content = json.dumps([self.code, self.env, self.args, *extras], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()
