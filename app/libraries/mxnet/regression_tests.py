"""The form of a test in MXNet's suite."""

from app.libraries.library import RegressionTests

REGRESSION_TESTS = RegressionTests(
    imports="import pytest\n",
    standard_modules=(),
    signature="{marks}def test_{name}({parameters}):",
    ending="",
)
