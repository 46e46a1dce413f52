from app.failures.failure import Kind
from app.minimize.target_failure import target_failure_in
from app.runs.observation import observe
from app.runs.outcome import Limit
from tests.support.outcomes import made_up_outcome

CHECK = "mxnet.base.MXNetError: [10:00:00] src/operator/pad.cc:12: Check failed: width < size ({}): too wide"


def seen(*fields, **named):
    return observe(made_up_outcome(*fields, **named))


def failed(*errors, function="<module>"):
    trace = f'Traceback (most recent call last):\n  File "script.py", line 1, in {function}\n    f()\n'
    return seen("\n".join(f"{trace}{error}\n" for error in errors), exit_code=1, imported=True)


ORIGINAL = failed(CHECK.format("9 vs. 4"))
SYMPTOM = target_failure_in(ORIGINAL, None)


def test_other_numbers_are_the_same_failure():
    assert SYMPTOM.is_shown_in(failed(CHECK.format("2 vs. 1")))


def test_the_same_words_from_another_file_are_not():
    assert not SYMPTOM.is_shown_in(failed(CHECK.format("9 vs. 4").replace("pad.cc", "crop.cc")))


def test_the_script_may_not_go_on_to_die_of_something_else():
    assert not SYMPTOM.is_shown_in(failed(CHECK.format("9 vs. 4"), "KeyError: 'x'"))


def test_an_error_that_only_the_harness_waits_for_does_not_count():
    assert not SYMPTOM.is_shown_in(failed(CHECK.format("9 vs. 4"), function="wait_for_pending_work"))


def test_a_limit_or_another_signal_is_not_the_crash():
    crash = seen(signal="SIGSEGV", imported=True)
    target = target_failure_in(crash, None)
    assert target.is_shown_in(crash)
    assert not target.is_shown_in(seen(signal="SIGFPE", imported=True))
    assert not target.is_shown_in(seen(limit=Limit.MEMORY, imported=True))


def test_a_pass_or_a_missing_api_is_no_symptom():
    assert target_failure_in(seen(exit_code=0, imported=True, finished=True), None) is None
    assert target_failure_in(failed("AttributeError: module 'mxnet' has no attribute 'np'"), None) is None


def test_a_hang_may_not_become_an_endless_loop():
    target = target_failure_in(seen(limit=Limit.TIME, imported=True, seconds=9, silent_seconds=8), None)
    assert target.failure.kind is Kind.HANG
    original = "i = 0\nwhile i < 3:\n    i += 1\nf()"
    assert target.allows_edit(original, "f()", has_control=False)
    assert not target.allows_edit(original, "i = 0\nwhile i < 3:\n    pass", has_control=False)
