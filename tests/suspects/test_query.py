from dataclasses import replace

import pytest

from app.builds.build import Backend
from app.failures.failure import Call, Failure, Kind
from app.libraries.registry import RELEASES
from app.reports.report import Claim, Report
from app.reports.script import Script
from app.suspects.query import commit_queries
from tests.support import reports
from tests.support.matrices import assessment, cell

VERDICTS = {"R": "reproduced", "P": "passed", "O": "other_failure", "I": "incompatible", "T": "timed_out"}
OBSERVED = Failure(Kind.CHECK, "no float16\nmore", file="ordering_op-inl.h", library="mxnet")
REPORTED = Failure(Kind.CHECK, "too wide", file="pooling.cc", library="mxnet")


def lead_of(*cells, code=reports.TOPK, **more):
    found = assessment(Script(code), *cells, cell("1.6.0-cpu", "passed"), **more)
    (lead,) = commit_queries(Report((Claim("key", "text", failure=REPORTED),), library="mxnet"), found, 101)
    return lead


@pytest.mark.parametrize(
    ("matrix", "edges"),
    [
        ("1.3.0-cpu:R 1.5.1-cpu:R 1.6.0-cpu:P 1.8.0-cpu:P", ["fix 1.5.1 1.6.0"]),
        ("1.3.0-cpu:P 1.5.1-cpu:O 1.6.0-cpu:P", ["regression 1.3.0 1.5.1", "fix 1.5.1 1.6.0"]),
        ("1.3.0-cpu:R 1.5.1-cpu:I 1.6.0-cpu:T 1.8.0-cpu:P", ["fix 1.3.0 1.8.0"]),
        ("1.5.1-cpu:R 1.6.0-cpu:O", []),
        ("1.5.1-cpu:I 1.6.0-cpu:P", []),
        ("1.7.0-mkldnn:O 1.8.0-cpu:P", ["fix 1.7.0 1.8.0"]),
        ("1.6.0-cpu:R 1.7.0-mkldnn:R 1.8.0-cpu:P 1.9.1-mkldnn:P", ["fix 1.7.0 1.8.0"]),
        # A pass on the CPU says nothing about a bug of MKLDNN's.
        ("1.6.0-cpu:P 1.6.0-mkldnn:R 1.8.0-cpu:P", []),
        ("1.6.0-cpu:P 1.6.0-mkldnn:R 1.8.0-cpu:P 1.9.1-mkldnn:P", ["fix 1.6.0 1.9.1"]),
    ],
)
def test_each_change_between_failing_and_passing_is_a_lead(matrix, edges):
    cells = [cell(word[:-2], VERDICTS[word[-1]]) for word in matrix.split()]

    found = commit_queries(Report(library="mxnet"), assessment(Script(""), *cells), None)

    assert [f"{lead.direction} {lead.older} {lead.newer}" for lead in found] == edges


def test_a_maintainers_own_build_has_no_tag_to_rank_from():
    own = replace(RELEASES.find("1.6.0-cpu"), name="patched")
    cells = cell("1.5.1-cpu", "reproduced"), cell(own, "passed")

    assert commit_queries(Report(library="mxnet"), assessment(Script(""), *cells), None) == []


def test_the_observed_failure_leads_and_the_diagnosis_names_the_operator():
    diagnosis = replace(OBSERVED, calls=(Call("<string>", 9, "topk"), Call("script.py", 3, "<module>")))

    lead = lead_of(cell("1.5.1-cpu", "reproduced", OBSERVED), diagnosis=diagnosis)

    assert (lead.file, lead.check, lead.operator) == ("ordering_op-inl.h", "no float16", "topk")
    assert (lead.backend, lead.issue_number) == (Backend.CPU, 101)


def test_another_failure_borrows_nothing_from_the_reported_one():
    lead = lead_of(cell("1.5.1-cpu", "other_failure", Failure(Kind.SIGNAL, signal="SIGSEGV")))

    assert (lead.file, lead.check) == (None, None)


def test_only_mxnets_telling_calls_count():
    code = "import numpy\nfrom mxnet import gluon, nd\nprint(gluon.nn.Conv2D(2)(nd.array(numpy.tile(1, 2))).asnumpy())"

    assert lead_of(cell("1.5.1-cpu", "reproduced"), code=code).called == ("Convolution",)


def test_the_methods_of_other_packages_objects_do_not_count():
    code = (
        "import argparse, numpy\nimport mxnet as mx\ncli = argparse.ArgumentParser()\ncli.add_argument('-n', help='')\n"
        "x = numpy.ones(3)\nx = mx.nd.array(x)\nx.topk(k=1, axis=0)"
    )

    lead = lead_of(cell("1.5.1-cpu", "reproduced"), code=code)

    assert (lead.called, lead.arguments) == (("topk",), ("axis",))


def test_a_type_flag_in_the_message_names_the_data_type():
    observed = replace(OBSERVED, message="Unknown type enum 7")

    assert lead_of(cell("1.5.1-cpu", "reproduced", observed), code="'float32'").dtypes == ("bool",)
