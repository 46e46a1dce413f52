import pytest

from app.failures.parse.demangle import demangled_name

# Each argument refers twice to the one before, so written out, the parameters double 36 times.
DOUBLING = "_Z1f1AIiiE" + "".join(f"S_IS{n}_S{n}_E" for n in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")


@pytest.mark.parametrize(
    ("symbol", "name"),
    [
        ("_ZN5mxnet7NDArray7ReshapeERKNS_6TShapeE", "mxnet::NDArray::Reshape"),
        ("__ZNK5mxnet7NDArray4dataEv", "mxnet::NDArray::data"),
        ("_ZN4dmlc15LogMessageFatalD1Ev", "dmlc::LogMessageFatal::~LogMessageFatal"),
        ("_ZN5mxnet2op6KernelINS0_3addEN7mshadow3cpuEE6LaunchIJPfiEEEvDpT_", "mxnet::op::Kernel::Launch"),
        ("_ZN5mxnet2op3FooILi3ELNS_9OpReqTypeE1EXadL_ZNS0_3BarEvEEE3RunEv", "mxnet::op::Foo::Run"),
        ("_ZZN5mxnet10imperative4PushEvENKUlvE_clEv", "mxnet::imperative::Push"),
        ("_ZN5mxnet12_GLOBAL__N_14NameB5cxx11Ev", "mxnet::Name"),
        ("_ZSt9terminatev", "std::terminate"),
        ("_ZN5mxnet7NDArr", ""),
        ("_ZN5mxnet3FooIi", ""),
        (DOUBLING, "f"),
        ("_ZN1a" + "I" * 100_000, ""),
    ],
    ids=lambda value: value[:30],
)
def test_the_name_of_a_symbol(symbol, name):
    assert demangled_name(symbol) == name
