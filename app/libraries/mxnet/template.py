"""The lines of MXNet's issue templates. Reporters leave them in, but they say nothing about the issue."""

import re

from app.libraries.library import Template

_BEGINNINGS = r"""
      For\ bugs\ or\ installation\ issues | The\ more\ information\ you | Note:\ Providing\ complete
    | For\ Q\ &\ A\ and | If\ the\ issue\ is\ non-technical | Please\ (?:paste|provide)\ the\ (?:full|output)
    | (?:Or\ )?if\ (?:you\ are\ (?:using|running)\ (?:your\ own|standard|python\ pack|R\ pack)|installed\ from\ source)
    | \((?:Paste\ the|Brief\ desc|A\ clear\ and\ concise|If\ you\ (?:are\ using|developed)|Required|Please\ )
    | Compiler\b[^:\n]{0,40}: | Build\ (?:config|info) | What\ to\ do:
    | \d\.\ (?:Download|Run)\ the\ (?:diagnosis|script\ using)
    | We\ recommend\ using\ our\ script | For\ (?:Scala|R)\ user | What\ have\ you\ tried
"""
TEMPLATE = Template(lines=re.compile(rf"^[ #*>]{{0,8}}(?:{_BEGINNINGS}).*", re.I | re.M | re.X))
