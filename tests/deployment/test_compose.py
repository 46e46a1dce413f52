"""docker-compose.yml as Compose reads it, and its own commands as local processes."""

import json
import os
import re
import subprocess
from pathlib import Path

import httpx2
import pytest

from tests.support.commands import CRASHGRID, environment, until
from tests.support.fleet import Fleet
from tests.support.postgres import free_port
from tests.support.reports import TOPK, body
from workers.builds.tools import ensure_conda, ensure_redis

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
SECRETS = {"POSTGRES_PASSWORD": "first", "REDIS_PASSWORD": "second", "CRASHGRID_API_TOKEN": "third"}


@pytest.fixture(scope="module")
def compose(cache):
    program = next(
        path
        for path in ensure_conda(cache, "compose", ["docker-compose"]).rglob("docker-compose")
        if path.is_file()
    )
    command = [program, "--env-file", os.devnull, "--profile", "gpu", "config", "--format", "json"]
    return lambda env: subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services(compose):
    result = compose(
        SECRETS
        | {
            "CRASHGRID_BUILDS": "1.5.1-cpu,1.6.0-mkldnn",
            "CRASHGRID_NARROW": "false",
            "CRASHGRID_GITHUB_TOKEN": "fourth",
        }
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


@pytest.mark.parametrize("name", SECRETS)
def test_no_secret_has_a_default(compose, name):
    result = compose({key: value for key, value in SECRETS.items() if key != name})
    assert result.returncode
    assert name in result.stderr


def test_only_the_web_port_is_published_and_workers_get_the_least(services):
    assert [name for name, service in services.items() if service.get("ports")] == ["web"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["migrate"]
    assert not any(service.get("privileged") or service.get("cap_add") for service in services.values())
    for backend in ("cpu", "mkldnn", "gpu"):
        worker = services[f"worker-{backend}"]
        assert (worker["cap_drop"], worker["security_opt"]) == (["ALL"], ["no-new-privileges:true"])
        assert not re.search("third|fourth", json.dumps(worker))


def test_its_commands_fill_a_matrix_and_pass_their_health_checks(
    services, tmp_path, cache, installed, postgres, postgres_url
):
    with Fleet(tmp_path) as fleet:
        port = free_port()
        here = {"@postgres:5432/crashgrid": f"@{postgres_url.partition('@')[2]}", "@redis": "@127.0.0.1"}
        here |= {"6379": str(fleet.redis_port), "8000": str(port), "$$": "$"}
        path = os.pathsep.join([str(CRASHGRID.parent), str(ensure_redis(cache).parent), os.environ["PATH"]])

        def local(name, words):
            places = here | {"/tmp/heartbeat": str(tmp_path / f"{name}.beat")}
            return [
                re.sub("|".join(map(re.escape, places)), lambda found: places[found[0]], word)
                for word in words
            ]

        def env(name):
            given = services[name]["environment"]
            unset = environment(
                tmp_path / name, builds="", narrow="", concurrency="", sandbox="landlock", PATH=path
            )
            return unset | dict(zip(given, local(name, given.values()), strict=True))

        def is_healthy(name):
            how, *test = local(name, services[name]["healthcheck"]["test"])
            return not subprocess.run(
                ["sh", "-c", *test] if how == "CMD-SHELL" else test, env=env(name), capture_output=True
            ).returncode

        subprocess.run(services["migrate"]["command"], env=env("migrate"), check=True)
        for name in ("redis", "web", "triage", "worker-cpu", "worker-mkldnn"):
            assert not is_healthy(name)
            fleet.start(name, local(name, services[name]["command"]), env(name))
            until(lambda name=name: is_healthy(name))

        url = f"http://127.0.0.1:{port}"
        http = httpx2.Client(base_url=url, headers={"Origin": url}, trust_env=False)
        assert http.get("/healthz").json()["missing_workers"] == []
        assert http.post("/new", data={"body": body(TOPK)}).status_code == 401
        http.post("/sign-in", data={"token": "third"})
        page = http.post("/new", data={"body": body(TOPK)}).headers["Location"]

        def verdicts():
            return [cell["verdict"] for cell in http.get(f"/api{page}").json()["matrix"].values()]

        until(lambda: verdicts() == ["reproduced", "passed"])
