"""Reads a failed internal assert or an uncaught `c10::Error`, and removes the wrappers around other errors."""

import re
from collections.abc import Callable

from app.libraries.library import Check
from app.screened import ScreenedPattern

CHECK_PREFIX = "INTERNAL ASSERT FAILED"
_ASSERT = re.compile(
    rf"{CHECK_PREFIX}(?: at [\"']?[^\"'\n]{{0,400}}?(?P<file>[\w.+-]{{1,80}}\.(?:cpp|cuh?|cc|hpp|h|mm))[\"']?"
    r"(?::(?P<line>\d{1,9}))?)?[,.]? ?(?:please report a bug to Py[Tt]orch\.?)? ?"
)
_BEFORE_CONDITION = re.compile(r".*(?:Error: |what\(\): +)")
_UNCAUGHT = re.compile(
    r"(?:terminate called after throwing an instance of|.*uncaught exception of type) '?c10::\w+'?:? ?"
)

# Dynamo prints a graph break as a title, an explanation, hints and a context. These titles name no subject.
_GENERAL_TITLE = (
    r"(?:\w{1,40} when making fake tensor call|Attempted to (?:call|inline) function marked as skipped"
    r"|Unsupported (?:function|method) call|Failed to trace builtin operator|Observed exception"
    r"|Fake tensor propagation exception)(?: \(\w{1,20}\))?"
)
_FAKE_TENSORS = "Dynamo failed to run FX node"
_BACKEND = r"(?:backend='?\S{1,60}|\w{1,60}) raised"
_ONNX_STEP = r"Failed to (?:export the model|decompose the FX graph|convert the exported program)"
# Where one of these is left after unwrapping, the text does not have the inner error.
WRAPPER_MESSAGES = re.compile(
    rf"(?:{_GENERAL_TITLE}|{_FAKE_TENSORS}|{_ONNX_STEP}|Failed running call_|{_BACKEND}:?$"
    r"|raised exception |Error when (?:translating node|calling function) |LoweringException:?$"
    r"|Caught \w+ in (?:DataLoader worker process|replica|pin memory thread) "
    r"|The following operation failed in the TorchScript interpreter).*"
)

_MODULE = r"(?<![\w.])(?:\w{1,40}\.){0,8}"
_CLASS = r"(?:[A-Z]\w{0,60}[a-z][A-Z]\w{1,60}|[A-Z]{1,8}Error|Exception|Unsupported)"
_OUTER = rf"(?:{_MODULE}{_CLASS}: )?"  # a script that prints an error leaves out its class
# With this module before it, a class of any name is read as an exception, even without a traceback.
_INNER = "exceptions."


def _text_without(start: str) -> str:
    """Match as little text as possible. It stops at the next `start`, so that no text is searched twice."""
    return rf"(?:(?!{start})[\s\S]){{0,20000}}?"


def _write_error(match: re.Match[str]) -> str:
    """Turn `ValueError('too\\nlong')`, as `repr` writes an error, into the lines that end a traceback."""
    arguments = match["arguments"]
    if quoted := re.match(r"""(['"])((?:\\.|(?!\1).)*)""", arguments):
        message = re.sub(r"\\([n'\"\\])", lambda escape: escape[1].replace("n", "\n"), quoted[2])
    else:
        message = arguments.rstrip().removesuffix(")")
    return f"{_INNER}{match['name']}: {message.strip()}"


# Each pair is a pattern and its replacement. The wrappers differ between releases, and the error inside them does not.
_UNWRAPPING: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # Lines that were wrapped within an assert, or within the message of an uncaught error.
    (rf"(?<=\S) {{0,4}}\n[ #>]{{0,12}}(?=please report a bug to|{CHECK_PREFIX})", " "),
    (r"(?:INTERNAL )?ASSERT FAILED at[\s#>]{1,12}", f"{CHECK_PREFIX} at "),
    (r"('c10::\w+') {0,4}\n[ \t>]*what\(\): +", r"\1 what():  "),
    # ONNX lists the chain of errors in a summary, innermost first. That error may be one of the wrappers below.
    (rf"(?:{_OUTER}{_ONNX_STEP}{_text_without(_ONNX_STEP)})?## Exception summary\s{{1,8}}"
     rf"<class '{_MODULE}(\w{{1,80}})'>: ", rf"{_INNER}\1: "),
    # The compilers behind torch.compile
    (rf"(?:{_MODULE}(?:BackendCompilerFailed: {_BACKEND}:?|(?:InductorError|LoweringException"
     rf"|InternalTorchDynamoError):)\s{{1,4}}){{1,4}}(?={_CLASS}(?::|$))", _INNER),
    # TorchScript starts its messages with line breaks. Dynamo's advice follows an error that has no message.
    (r"RuntimeError: ?\n\n(?=\w)(?!Set TORCH|You can suppress|While executing|from user code)", "RuntimeError: "),
    # Graph breaks. The first two have the inner error in their context, and the others in their explanation.
    (rf"{_OUTER}Observed exception{_text_without('Observed exception')}Developer debug context: raised exception "
     rf"(?P<name>{_CLASS})\((?:\[ConstantVariable\(str: )?(?P<arguments>['\"].*)", _write_error),
    (rf"{_OUTER}TypeError when making fake{_text_without('when making fake')}Developer debug context: "
     r"TypeError (?:<.{1,300}?>|\S{1,300}): ", f"{_INNER}TypeError: "),
    (rf"(?<!\w){_GENERAL_TITLE}\s{{1,12}}Explanation: {{1,4}}(?=\S)(?!Dynamo found no exception handler|Hint:)", ""),
    # An operator that fails on fake tensors. Older releases do not give the class of the inner error.
    (rf"{_OUTER}{_FAKE_TENSORS}(?:(?!{_FAKE_TENSORS}).){{0,20000}}?(?:: got\s|:(?: got)? ?\n)\s{{0,12}}(?:got )?"
     rf"(?P<name>{_CLASS})\((?P<arguments>.*)", _write_error),
    (rf"{_MODULE}{_CLASS}: Failed running call_(?:(?!Failed running).){{0,20000}}?(?:\}}\): |\):\n)(?=[^\s`])",
     "RuntimeError: "),
    # A data loader's worker, a replica, and TorchScript
    (r"\w+: Caught \w+ in (?:DataLoader worker process|replica|pin memory thread) .*\nOriginal ", ""),
    (r"(?:RuntimeError: The following operation failed in the TorchScript interpreter\.\s{1,4})?"
     r"Traceback of TorchScript.*", ""),
    # AddressSanitizer, which fuzzers use
    (r"==\d+==ERROR: AddressSanitizer: (?:SEGV|\w+-(?:buffer|use-after|overflow)\S*)", "Segmentation fault ("),
    (r"==\d+==ERROR: AddressSanitizer: FPE", "Floating point exception ("),
)  # fmt: skip
_UNWRAPPERS = [(ScreenedPattern(pattern, re.M), replacement) for pattern, replacement in _UNWRAPPING]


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
    uncaught = _UNCAUGHT.match(line)
    message = line[uncaught.end() :].removeprefix("what():").strip() if uncaught else ""
    return Check(message, True) if message else None
