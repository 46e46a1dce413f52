"""The lines of PyTorch's issue templates, and of `collect_env`. They say nothing about the issue's kind."""

import re

_BEGINNINGS = r"""
      \[(?:pip3?|conda)\] | Collecting\ environment | Versions\ of\ relevant | cc\ @ | _No\ response_ | <!--
    | Steps\ to\ reproduce\ the\ behavior | Please\ (?:copy\ and\ paste|provide) | You\ can\ get\ the\ script
    | How\ you\ installed | Build\ command\ you\ used | Any\ other\ relevant | Vulnerability\ | GPU\ \d+:
    | Is\ (?:debug\ build|\w+\ available) | \w+\ used\ to\ build | CUDA_MODULE_LOADING | GPU\ models
    | (?:PyTorch|Python|GCC|Clang|CMake|Libc|(?:CUDA|HIP|MIOpen)\ runtime|Nvidia\ driver|\S*cuDNN)\ (?:version|platform)
    | (?:OS|Flags|Architecture|Model\ name|Frequency\ boost|CPU[^:\n]{0,20}|Virtualization[^:\n]{0,10})[^:\n]{0,16}:
"""
TEMPLATE_LINES = re.compile(rf"^[ #*>-]{{0,8}}(?:{_BEGINNINGS}).*", re.M | re.X)
