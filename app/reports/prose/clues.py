"""Reads which kind of problem an issue reports. Each clue has a weight, and the heaviest kind wins."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from app.caseless import CaselessPattern
from app.failures.failure import Failure, Kind
from app.libraries.library import Library, Template
from app.reports.issue import PASTED_TITLE, Issue
from app.reports.kind import Clue, ReportKind, Source
from app.reports.origin import DESCRIPTION
from app.reports.prose.quotes import states_right_value
from app.reports.prose.reported_failure import Reported
from app.reports.report import Report
from app.screened import ScreenedPattern

MAX_PROSE = 6000  # characters; people say what is wrong before they paste long logs
CRASH, WRONG, SLOW, BUILD, NONE = ReportKind
TITLE_FACTOR, LABEL_WEIGHT, OUTPUT_WEIGHT = 2, 3, 6
STRONG = 2  # One weak word, even in the title, does not weigh more than this.
PASTED_WEIGHT, DESCRIBED_WEIGHT = 100, 4  # A pasted failure outweighs all words.
DECLARED_WEIGHT = 1000  # The author chose a template or a tag that is not for bugs.

_BUILDING = r"(?:re)?(?:build|compil|install)(?:e|ing|ation)?"
_RESULT = r"(?:results?|outputs?|values?|answers?|predictions?|gradients?|grads?|shapes?|behaviou?rs?)"
# The words of the title and the prose. Each row counts once in each of them.
_WORDS: list[tuple[ReportKind | None, float, str]] = [
    (CRASH, 2.5, r"crash\w*|rais(?:es|ed)|throw[sn]|threw|abort(?:s|ed)|die[sd]|killed|out of (?:gpu )?memory|oom"
        r"|errors? out|(?:get|got|getting|gives?|receiv\w+|encounter\w*|me+t|hit|caus\w+|trigger\w*|following|this)"
        r" (?:\w+ ){0,2}(?:errors?|exceptions?)(?! rate| of)|errors? (?:occur|happen|when|while)\w*"
        r"|(?:can ?not|can't|unable to|does ?n[o']t) run"
        r"|illegal memory|exit(?:s|ed) (?:silently|without)|flaky|intermittent\w*|报错|崩溃"),
    (CRASH, 1, r"(?<!square )(?<!squared )(?<!absolute )(?<!training )(?<!test )(?<!validation )(?<!top-\d )"
        r"errors?(?! rate| of| message)|exceptions?|fail(?:s|ed|ing|ures?)?"
        r"|time[sd]? ?out|(?:can ?not|can't|unable to) load"),
    (WRONG, 2, r"(?<!doing )(?<!do )(?<!did )(?<!'m )(?<!am )(?<!thing )(?<!what's )(?<!what is )wrong(?:ly)?"
        r"|incorrect(?:ly)?|inconsisten\w+|garbage|junk|nans?|mismatch\w*|unexpected(?:ly)?|no effect|off by|corrupt\w*"
        r"|(?:not|\w+n't) (?:\w+ ){0,2}(?:as expected|correct(?:ly)?|match|equal|the same|identical"
        r"|deterministic|reproducible)"
        rf"|different (?:\w+ )?{_RESULT}|{_RESULT} (?:\w+ ){{0,3}}differ\w*|不对|不一致|不正确"),
    (WRONG, 1, r"should (?:be|return|give|print)|expected|instead of|ignor(?:es|ed)|strange|weird|odd|differently"
        r"|always (?:\w+ )?(?:zeros?|0|the same)|inf"),
    (SLOW, 2.5, r"slow\w*|speed(?:s|ups?)?(?!:)|latency|throughput|leak(?:s|ed|ing|age)?|utili[sz]ation|half as fast"
        r"|(?:too|very|so) long|(?:\d+x|times|much) longer|(?<!at )compil(?:e|ation) times?(?! err)"
        r"|(?:memory|ram|cpu|gpu) (?:usage|load|consum\w+|cost|footprint|(?:\w+ )?(?:grow|increas)\w+)|很慢"),
    (SLOW, 1.5, r"performance|perf|faster(?![ -]r-?cnn)|benchmark\w*|overhead"
        r"|(?:more|much|of) (?:gpu )?memory|scalability|bottleneck"
        r"|(?:in)?efficien\w+|expensive|time[ -]consuming"
        r"|(?:training|inference|prediction|execution|long) ?time|memory (?:is )?(?:not|never) (?:released|freed)"),
    (BUILD, 2.5, rf"(?:fail\w*|unable|try(?:ing)?|tried|can ?not|can't|couldn't|when|while|trouble|how)"
        rf"(?: to| do I| I)? {_BUILDING}"
        rf"|(?:{_BUILDING}|link(?:er|ing)?|make) (?:\w+ )?(?:errors?|fail\w*|problems?|issues?|broken)|编译"),
    (BUILD, 1, rf"{_BUILDING}(?! (?:a|an|my|the) (?:\w+ )?(?:model|net))|makefile|cmake\w*|amalgamation|pip"),
    (NONE, 2.5, r"feature request|rfc|proposal|propose\w*|please (?:add|expose|support|provide)|(?:add|adding) support"
        r"|would be (?:nice|great|good|useful|helpful)|links? (?:\w+ )?broken|(?:broken|dead) links?|mask flak\w+"),
    (NONE, 1.5, r"questions?|how (?:to|do|can|should|could|does|is)|is (?:it possible|there an?y?)|what (?:is|does|are)"
        r"|(?:does|can|could) (?:\w+ ){1,2}(?:support|have|use)|any (?:way|plans?|examples?)|wondering"
        r"|(?:can|could) (?:any|some)(?:one|body) (?:tell|give|share|explain|show)|请问|如何"),
    (NONE, 1.5, r"(?:would|'d) (?:like|love)|want to|we (?:should|could|need)|tutorial"),
    (None, 1.5, r"bugs?|buggy|broken|breaks|(?<!linear )(?<!logistic )regression(?! model| task| problem)"
        r"|(?:not|\w+n't) work(?:s|ing)?|stopped working|is (?:this|that|it) intended"),
]  # fmt: skip
# In prose, these words are as common in one kind of report as in another.
_TITLE_WORDS: list[tuple[ReportKind | None, float, str]] = [
    (NONE, 2.5, r"docs?|documentation|readme|website|typos?|suggestions?|todo|roadmap|discussion"),
    (NONE, 1, r"^\W*(?:add|support|implement|improve|remove|allow|make|use|update|why|can|does|is)"),
    (CRASH, 2.5, r"[a-z]{2,40}error"),  # the class of an exception
    (WRONG, 1, r"returns|produces|gives|loses|drops from|overwrit\w+|is (?:zero|empty)"),
    (None, 1, r"(?:does|do|is|are|wo) ?n[o']t(?! support| have)"),
]
_LABELS = {
    CRASH: r"crash|flaky|segfault|deadlock",
    WRONG: r"correctness.*|numerical.*",
    SLOW: r"performance|memory",
    BUILD: r"build|install\w*|c?make|pip|binaries",
    NONE: r"feature\W?\w*|enhancement|question|how ?to|docs?|documentation|website|roadmap|rfc|discussion|call for \w+",
    None: r"bug",
}
_REPRO_SECTION = re.compile(
    r"(?im)^(?:[#*]+ *|(?=.{0,30}:$))(.{0,30}(?:repro|error message).{0,30}?) *\n\s{0,20}+(?!#|\d\. *$)."
)
_NO_CLUE = re.compile(r"(?m)^#.*|https?://\S+|\b[Nn]o (?:error|exception)s?(?: \w+){0,2}")
_COMPILER_OUTPUT = ScreenedPattern(
    r"\.(?:c|cc|cpp|cuh?|h|hpp)(?::\d+(?::\d+)?|\(\d+\)) ?: (?:fatal )?error|error (?:C|LNK|MSB)\d{4}|CMake Error"
    r"|undefined reference to|Undefined symbols for|ld returned \d|nvcc fatal|\*\*\* (?:\[\S+\.(?:o|so|a)\]|No rule)"
    r"|No matching distribution|(?:compilation|configuration) failed|Could not resolve dependencies"
)
_LOAD_ERROR = re.compile(
    r"cannot open shared object|undefined symbol|Symbol not found|Library not loaded|image not found|DLL load failed"
    r"|(?:Win)?Error (?:126|127|193)\]|version \W\w+_[\d.]+' not found|UnsatisfiedLinkError"
    r"|Cannot find the (?:files|\w+ library)"
    r"|(?:namespace load|\.onLoad) failed|unable to load shared object|No module named \W?(?P<module>[\w.]+)"
)


def with_kind(report: Report, reported: Reported, issue: Issue, prose: str, library: Library) -> Report:
    """`prose` is the description without its code blocks."""
    failure = None if reported.is_from_comment else reported.failure
    has_code = any(DESCRIPTION in each.origin.posts and not each.is_guess for each in report.candidates)
    is_untitled = issue.title == PASTED_TITLE or " " not in issue.title  # A file's name is no title.
    if is_untitled and has_code and not failure and not re.search(r"\w", prose) and not report.has_evidence:
        return report
    if library.template.notice_titles and (notice := library.template.notice_titles.search(issue.title)):
        clue = Clue(NONE, Source.TITLE, notice[0], PASTED_WEIGHT)
        return replace(report, kind=NONE, clues=(clue,), has_prose=True, has_evidence=False)
    body = library.template.lines.sub("", issue.body or "")
    clues = list(_find_clues(issue.title, issue.labels, body, prose))
    pasted = failure if reported.is_pasted else None
    clues += filter(None, [_template_clue(library.template, issue.title, prose, pasted, has_code)])
    compiles = library.running.needs_compiler
    if compiles and any(compiles.search(candidate.script.code) for candidate in report.candidates):
        clues = [clue for clue in clues if clue.kind is not BUILD]  # The script compiles.
    if failure:
        blames_package = bool(report.environment.blamed)
        clues.append(_failure_clue(failure, reported.is_pasted, issue.title, library.package, blames_package))
    if report.wanted_error:
        clues.append(Clue(WRONG, Source.PROSE, "that an error is missing", PASTED_WEIGHT))
    elif not failure and states_right_value(report.quotes, library):
        clues.append(Clue(WRONG, Source.OUTPUT, "an expected value", OUTPUT_WEIGHT))
    clues.sort(key=lambda clue: -clue.weight)
    kind = _choose_kind(clues, has_code)
    return replace(
        report,
        kind=kind,
        clues=tuple(clues),
        has_prose=True,
        may_be_wrong_result=_may_be_wrong_result(kind, clues, prose, bool(reported.failure)),
        is_surely_wrong_result=kind is WRONG and any(clue.kind is kind for clue in clues),
    )


def _find_clues(title: str, labels: tuple[str, ...], description: str, prose: str) -> Iterator[Clue]:
    if output := _COMPILER_OUTPUT.search(f"{title}\n{description}"):
        yield Clue(BUILD, Source.OUTPUT, output[0], OUTPUT_WEIGHT)
    if section := _REPRO_SECTION.search(description):
        yield Clue(None, Source.HEADING, section[1].strip("*: "), 1)
    for label in labels:
        for kind, names in _LABELS.items():
            if re.fullmatch(rf"(?:\w+: ?)?(?:{names})", label, re.I):
                yield Clue(kind, Source.LABEL, label, LABEL_WEIGHT)
    sentences = _NO_CLUE.sub("", prose[:MAX_PROSE])
    for source, text, factor in (Source.TITLE, title, TITLE_FACTOR), (Source.PROSE, sentences, 1):
        for kind, weight, words in _WORDS + _TITLE_WORDS if source is Source.TITLE else _WORDS:
            if match := _as_whole_words(words).search(text):
                yield Clue(kind, source, match[0], weight * factor)
        if re.search("[?？]", end := text[-300:]) and (question := re.search(r"(?:\S+ ){0,3}\S*[?？]", end)):
            yield Clue(NONE, source, question[0][-60:], 0.75 * factor)


def _template_clue(
    template: Template, title: str, prose: str, pasted: Failure | None, has_code: bool
) -> Clue | None:
    bug = template.bug_marks and template.bug_marks.search(f"{title}\n{prose}")
    # An ordinary error may only show that a feature is missing. A signal or a failed check never does.
    if not pasted or pasted.kind is Kind.EXCEPTION:
        if tag := template.request_tags and template.request_tags.search(title):
            return Clue(NONE, Source.TITLE, tag[0], OUTPUT_WEIGHT if bug else DECLARED_WEIGHT)
        if not bug and (heading := template.request_headings and template.request_headings.search(prose)):
            return Clue(NONE, Source.HEADING, heading[0].strip("# "), DECLARED_WEIGHT)
    if not (pasted or has_code) and (tasks := template.task_list and template.task_list.search(prose)):
        return Clue(NONE, Source.PROSE, tasks[0].partition("\n")[0].strip()[:60], OUTPUT_WEIGHT)
    # People write requests on the template for bugs too, so any sign of a request outweighs it.
    return Clue(None, Source.HEADING, bug[0].strip("# "), 1.25) if bug else None


@functools.cache
def _as_whole_words(words: str) -> CaselessPattern:
    return CaselessPattern(rf"(?<![a-z_/.])(?:{words})(?![a-z_/(])")


def _failure_clue(failure: Failure, is_pasted: bool, title: str, package: str, blames_package: bool) -> Clue:
    words = failure.message if failure.kind is Kind.HANG else failure.headline[:120]
    load_error = _LOAD_ERROR.search(f"{failure.exception} {failure.message}")
    is_about_library = load_error and load_error["module"] in (None, package)
    if is_about_library and not blames_package:
        return Clue(BUILD, Source.FAILURE, words, PASTED_WEIGHT)
    if failure.kind is Kind.HANG and words not in title:  # People also say it of what is only very slow.
        return Clue(CRASH, Source.PROSE, words, DESCRIBED_WEIGHT)
    return Clue(CRASH, Source.FAILURE, words, PASTED_WEIGHT if is_pasted else DESCRIBED_WEIGHT)


def _choose_kind(clues: list[Clue], has_code: bool) -> ReportKind:
    """In doubt, choose a kind that keeps the issue in view as a possible defect."""
    weights = defaultdict[ReportKind | None, float](float)
    for clue in clues:
        weights[clue.kind] += clue.weight
    # People who see an error say so. If they only say that something is broken, it ran and did the wrong thing.
    is_only_broken = weights[None] and weights[CRASH] < STRONG and not has_code
    defect = WRONG if weights[WRONG] > weights[CRASH] or is_only_broken else CRASH
    has_failure = any(clue.kind is CRASH and clue.source is Source.FAILURE for clue in clues)
    strong = [clue for clue in clues if clue.weight > STRONG]
    title_says_defect = any(clue.kind in (CRASH, WRONG) and clue.source is Source.TITLE for clue in strong)
    problems = {defect: weights[CRASH] + weights[WRONG] + weights[None]}
    # A report of a hang often says that it was slow first. One about building also speaks of errors.
    for kind, factor in (SLOW, not has_failure), (BUILD, 1.25):
        is_the_subject = any(clue.kind is kind and clue.source is not Source.PROSE for clue in strong)
        if weights[kind] > STRONG and (is_the_subject or not title_says_defect):
            problems[kind] = weights[kind] * factor + weights[None] * is_the_subject
    problem = max(problems, key=problems.__getitem__)
    is_supported = problems[problem] > 1 or weights[CRASH] or has_code
    outweighs = problems[problem] + has_code >= weights[NONE] or (has_code and title_says_defect)
    return problem if is_supported and outweighs else NONE


def _may_be_wrong_result(kind: ReportKind, clues: list[Clue], prose: str, has_failure: bool) -> bool:
    """People also say "it fails" and "the error" of a wrong result, so only stronger clues rule one out."""
    wrong = [clue for clue in clues if clue.kind is WRONG]
    if kind is not CRASH:
        return True
    if has_failure:
        return any(clue.source is Source.TITLE and clue.weight > STRONG for clue in wrong)
    says_crash = any(clue.kind is CRASH and clue.weight > STRONG for clue in clues)
    return bool(wrong or not says_crash or re.search(rf"(?i)\b(?:prints|printed|returns|{_RESULT})\b", prose))
