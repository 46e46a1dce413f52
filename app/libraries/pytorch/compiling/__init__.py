"""How a script is run without `torch.compile`, or with only its first stages."""

import re
from pathlib import Path

from app.libraries.library import Compiling

COMPILING = Compiling(
    used_by=re.compile(r"(?<!\bre)(?<!functorch)\.compile\b|from torch import [^\n]*\bcompile\b"),
    hooks=Path(__file__).with_name("sandbox_variants.py"),
    stages={
        "eager": "off",
        "dynamo": "eager",
        "aot_autograd": "aot_eager",
        "decompositions": "aot_eager_decomp_partition",
        "inductor": "inductor",
    },
    skips_last_stage=re.compile(r"backend\b(?! ?= ?['\"]inductor)"),
    defeats_control=re.compile(
        r"_dynamo\.(?:optimize|export)|_inductor\.(?:compile|aot)|compile_fx|torch\.export|is_(?:dynamo_)?compiling"
        r"|CompileCounter|frame_count|counters\[|run_and_get_"
    ),
)
