"""Reads a failed internal assert or an uncaught `c10::Error`, and removes the wrappers around other errors."""

import re

from app.libraries.library import Check

CHECK_PREFIX = "INTERNAL ASSERT FAILED"
_ASSERT = re.compile(
    rf"{CHECK_PREFIX}(?: at [\"']?[^\"'\n]{{0,400}}?(?P<file>[\w.+-]{{1,80}}\.(?:cpp|cuh?|cc|hpp|h|mm))[\"']?"
    r"(?::(?P<line>\d{1,9}))?)?[,.]? ?(?:please report a bug to Py[Tt]orch\.?)? ?"
)
_BEFORE_CONDITION = re.compile(r".*(?:Error: |what\(\): +)")
_UNCAUGHT = re.compile(
    r"(?:terminate called after throwing an instance of|.*uncaught exception of type) '?c10::\w+'?:? ?"
)

_ERROR = r"(?=[\w.]{0,80}(?:Error|Exception|Unsupported)\w{0,20}(?::|$))"
# Each pair is a pattern and its replacement. The wrappers differ between releases, and the error inside them does not.
_UNWRAPPING = (
    # Lines that were wrapped within an assert, or within the message of an uncaught error.
    (rf"(?<=\S) {{0,4}}\n[ #>]{{0,12}}(?=please report a bug to|{CHECK_PREFIX})", " "),
    (r"(?:INTERNAL )?ASSERT FAILED at[\s#>]{1,12}", f"{CHECK_PREFIX} at "),
    (r"('c10::\w+') {0,4}\n[ \t>]*what\(\): +", r"\1 what():  "),
    # torch.compile
    (r"(?:torch\.[\w.]{1,40}\.)?BackendCompilerFailed: (?:backend='?\S{1,60}|\w{1,60}) raised:?\s{1,4}" + _ERROR, ""),
    (r"(?:torch\.[\w.]{1,40}\.)?(?:InductorError|LoweringException|InternalTorchDynamoError): " + _ERROR, ""),
    (r"(Failed running call_\w+) .*\):\n", r"\1: "),
    (r"(?<=TorchRuntimeError: )(?:.*\n +Explanation: )?Dynamo failed to run FX node"
     r".*?: got \w+\(['\"](.*)['\"]\)$", r"\1"),
    # A data loader's worker, a replica, and TorchScript
    (r"\w+: Caught \w+ in (?:DataLoader worker process|replica|pin memory thread) .*\nOriginal ", ""),
    (r"RuntimeError: The following operation failed in the TorchScript interpreter\.|Traceback of TorchScript.*", ""),
    # AddressSanitizer, which fuzzers use
    (r"==\d+==ERROR: AddressSanitizer: (?:SEGV|\w+-(?:buffer|use-after|overflow)\S*)", "Segmentation fault ("),
    (r"==\d+==ERROR: AddressSanitizer: FPE", "Floating point exception ("),
)  # fmt: skip
_UNWRAPPERS = [(re.compile(pattern, re.M), replacement) for pattern, replacement in _UNWRAPPING]


def unwrap(text: str) -> str:
    for pattern, replacement in _UNWRAPPERS:
        text = pattern.sub(replacement, text)
    return text


def read_check(line: str, after_calls: bool, is_announced: bool) -> Check | None:
    if failed := _ASSERT.search(line):
        before = line[: failed.start()]
        introduction = _BEFORE_CONDITION.match(before)
        is_printed = after_calls or bool(introduction or failed["file"])
        condition = before[introduction.end() :] if introduction else before.rpartition("`")[2] * is_printed
        message = f"{condition.strip()} {CHECK_PREFIX}. {line[failed.end() :]}".strip()
        return Check(message, is_printed, failed["file"], int(failed["line"]) if failed["line"] else None)
    if (uncaught := _UNCAUGHT.match(line)) and (
        message := line[uncaught.end() :].removeprefix("what():").strip()
    ):
        return Check(message, True)
    return None
