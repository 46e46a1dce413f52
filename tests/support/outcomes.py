"""Made-up outcomes. They are MXNet's unless a test names another library."""

from functools import partial

from app.runs.outcome import Outcome

made_up_outcome = partial(Outcome, library="mxnet")
