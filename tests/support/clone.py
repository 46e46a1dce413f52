import os
import subprocess


class Repository:
    """A few files laid out like MXNet's, on the branch `main`."""

    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "-q", "-b", "main")
        self.commit(
            "Begin",
            {
                "src/operator/nn/pooling.cc": 'CHECK(fits) << "the kernel is wider than the input";\nNNVM_REGISTER_OP(Pooling)\n',
                "src/operator/tensor/ordering_op.cc": "NNVM_REGISTER_OP(topk)\n",
            },
        )

    def git(self, *arguments):
        who = ("-c", "user.name=Ada", "-c", "user.email=ada@example.com")
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        done = subprocess.run(
            ["git", *who, *arguments], cwd=self.path, env=env, check=True, capture_output=True
        )
        return done.stdout.decode().strip()

    def commit(self, message, files):
        """`files` gives each path's new text, or is a list of paths that get one more line."""
        for name in files:
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            old = path.read_text() if path.exists() else ""
            path.write_text(files[name] if isinstance(files, dict) else f"{old}// {len(old)}\n")
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message)
        return self.git("rev-parse", "HEAD")

    def tag(self, name):
        self.git("tag", "-a", "-m", name, name)
