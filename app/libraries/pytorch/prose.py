"""How reports on PyTorch are written: the forms of its issues, and the ways to give its version."""

import re

from app.libraries.library import Template, Versions

# The lines of the templates and of `collect_env` that say nothing about the kind.
_BEGINNINGS = r"""
      \[(?:pip3?|conda)\] | Collecting\ environment | Versions\ of\ relevant | cc\ @ | _No\ response_ | <!--
    | Steps\ to\ reproduce\ the\ behavior | Please\ (?:copy\ and\ paste|provide) | You\ can\ get\ the\ script
    | Before\ submitting,\ please
    | How\ you\ installed | Build\ command\ you\ used | Any\ other\ relevant | Vulnerability\ | GPU\ \d+:
    | Is\ (?:debug\ build|\w+\ available) | \w+\ used\ to\ build | CUDA_MODULE_LOADING | GPU\ models
    | (?:PyTorch|Python|GCC|Clang|CMake|Libc|(?:CUDA|HIP|MIOpen)\ runtime|Nvidia\ driver|\S*cuDNN)\ (?:version|platform)
    | (?:OS|Flags|Architecture|Model\ name|Frequency\ boost|CPU[^:\n]{0,20}|Virtualization[^:\n]{0,10})[^:\n]{0,16}:
"""
# The old headings are common words, so they count only with their emoji.
_REQUEST_HEADINGS = r"""
      (?:🚀\ ?)?The\ feature,\ motivation\ and\ pitch | 🚀\ ?Feature(?:\ request)? | Release\ highlight\ for.*
    | (?:📚\ ?)?The\ doc\ issue | 📚\ ?Documentation | Suggest\ a\ potential\ alternative/fix
    | ❓\ ?Questions\ and\ Help | Removal\ target | Incident\ timeline.*
"""
_REQUEST_TAGS = (
    r"rfc|proposal|feature(?:[ _-]request)?|enhancement|question|discussion|docs?|documentation"
    r"|deprecation|tracker|tracking(?: issue)?|umbrella|roadmap|todo"
)
_TRACKING = r"^☂|\b(?:release tracker|(?:tracking|umbrella) (?:issue|task))\b"

TEMPLATE = Template(
    lines=re.compile(rf"^[ #*>-]{{0,8}}(?:{_BEGINNINGS}).*", re.M | re.X),
    # The CI reads these titles, so they have one form: the word in capitals, and then a test or a job.
    notice_titles=re.compile(
        r"^(?:DISABLED|UNSTABLE)(?= (?:test|MULTIPLE|\S+ \(|.{1,200} / ))|\[DISABLE AUTOREVERT\]"
    ),
    request_tags=re.compile(rf"\[(?:{_REQUEST_TAGS})\]|(?:^|(?<=\] ))(?:{_REQUEST_TAGS}):|{_TRACKING}", re.I),
    request_headings=re.compile(rf"^\#{{1,4}}\ (?:{_REQUEST_HEADINGS})\ *$", re.I | re.M | re.X),
    bug_marks=re.compile(r"\[bug\]|^#{1,4} (?:🐛 ?Bug|(?:🐛 ?)?Describe the bug)\b", re.I | re.M),
    task_list=re.compile(r"(?:^ {0,8}[-*+] \[[ xX]\] .*\n{0,2}){3}", re.M),
    bots=frozenset({"pytorchbot", "pytorchmergebot", "pytorchupdatebot", "facebook-github-bot"}),
)

# The first group is the release, without a nightly's date or the `+cu124` of a wheel.
_NUMBER = r"(?<![\d.])([012]\.[0-9]{1,2}(?:\.[0-9])?)(?![\d%]|\.\d)(?:\.?(?:post|rc|a|dev)\d*)?"

_FROM_TOOLS = (
    rf"PyTorch version(?: \(e\.g\.,? [\d.]+\))?\W{{1,8}}v?{_NUMBER}",  # collect_env, and the old template
    rf"\[(?:pip3?|conda)\] (?:py)?torch(?:==| +| \(){_NUMBER}",
    rf"\btorch\.__version__[)`]?\s{{0,4}}(?:Out\[\d+\]: |[=:#] ?|(?:is|says|gives|prints) )?['\"]?{_NUMBER}",
    rf"(?m:^)Name: torch\s{{1,4}}Version: {_NUMBER}",
)

VERSIONS = Versions(
    from_tools=tuple(re.compile(pattern, re.I) for pattern in _FROM_TOOLS),
    after_name=re.compile(
        r"(?<![a-z_-])(?:(?:py|lib)?torch|nightly)(?:[^\w\n]|version|release|binary|build|stable|is|版本){0,24}?"
        rf"(?:(?:(?<=[:：*])|(?<=version))\s{{1,4}}\W{{0,2}})?v?{_NUMBER}",
        re.I,
    ),
    bare=re.compile(_NUMBER),
    other_products=re.compile(
        r"python|pip$|numpy|scipy|cud(?:a|nn)|gcc|onnx|mkl|onednn|torch\w|lightning|triton|rocm|nccl|transformers"
        r"|tensorflow|jax|cmake|macos"
    ),
)
