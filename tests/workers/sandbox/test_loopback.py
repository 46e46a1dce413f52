"""Under bubblewrap, a script can talk to itself. Under Landlock it cannot, and is skipped without a wait."""

import pytest

from tests.support.matrices import judged

GLOO = """
import torch
import torch.distributed as dist
dist.init_process_group('gloo', init_method='tcp://localhost:29511', rank=0, world_size=1)
total = torch.ones(2)  # If gloo's thread has to free it, PyTorch can deadlock in the last line.
dist.all_reduce(total)
dist.destroy_process_group()
"""
KVSTORE = """
import os, subprocess, sys
os.environ.update(DMLC_PS_ROOT_URI='127.0.0.1', DMLC_PS_ROOT_PORT='9091', DMLC_NUM_SERVER='1', DMLC_NUM_WORKER='1')
for role in ('scheduler', 'server'):
    subprocess.Popen([sys.executable, '-c', 'import mxnet'], env=dict(os.environ, DMLC_ROLE=role))
os.environ['DMLC_ROLE'] = 'worker'
import mxnet as mx
mx.kv.create('dist_sync').init(3, mx.nd.ones(2))
"""


def test_only_the_names_of_loopback_resolve(run):
    code = """
from socket import *
print(gethostbyname('localhost'), gethostbyname(gethostname()), getfqdn(), getaddrinfo('localhost', 0, AF_INET6)[0][4][0])
try: gethostbyname('crashgrid.invalid')
except gaierror as error: print(error.errno == EAI_NONAME)
"""
    outcome = run(code)
    assert (outcome.output, outcome.lacks) == ("127.0.0.1 127.0.0.1 localhost ::1\nTrue\n", None)


def test_a_script_that_waits_for_tcp_does_not_reach_its_time_limit(run, sandbox):
    code = """
import socket, time
while True:
    try: socket.socket().bind(('localhost', 0)); break
    except OSError: time.sleep(0.1)
"""
    outcome = run(code)
    assert (outcome.limit, outcome.error) == (None, None)
    assert bool(outcome.lacks) == (sandbox.name == "landlock")


def test_a_failure_after_asking_for_the_interfaces_is_no_verdict(run, sandbox):
    outcome = run(
        "import ctypes, os\nif ctypes.CDLL(None).getifaddrs(ctypes.create_string_buffer(8)): os.abort()"
    )
    assert (outcome.exit_code == 0, bool(outcome.lacks)) == (
        sandbox.name != "landlock",
        sandbox.name == "landlock",
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("build", "code"),
    [("torch-2.5.1-mkldnn", GLOO), ("1.9.1-mkldnn", KVSTORE)],
    ids=["gloo", "KVStore"],
)
def test_a_distributed_script_passes_or_is_skipped(run, sandbox, build, code):
    outcome = run(code, build)
    assert outcome.limit is None
    assert judged(outcome, None).verdict == ("skipped" if sandbox.name == "landlock" else "passed"), outcome
