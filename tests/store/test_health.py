"""Health is what the service can really do, and its files are its user's alone."""

import os
import socket
import stat
import subprocess
from urllib.parse import quote

import pytest

from app.processes import spawn
from app.settings import Settings
from app.store.database.health import Health
from app.triage.queue.broker import Broker
from tests.support.commands import until
from tests.support.reports import TOPK, issue
from tests.support.store import Store
from workers.builds.tools import ensure_redis


@pytest.mark.long
def test_zeroed_pages_are_found(store, crashgrid, own_cache):
    store.add(issue(1, TOPK))
    health, database = Health(store.service.database), store.service.database
    assert health.is_healthy()
    assert database.truncate_write_ahead_log()
    with database.file.open("r+b") as file:
        file.seek(-8 * 4096, os.SEEK_END)
        file.write(bytes(8 * 4096))
    until(lambda: not health.is_healthy())
    assert not store.http.get("/healthz").json()["database"]
    assert "is damaged" in crashgrid("doctor", cache=own_cache).stdout


@pytest.mark.both_databases
def test_a_database_that_reads_but_cannot_store_is_not_well(store):
    assert store.http.get("/healthz").json()["database"]
    with store.service.write() as session:
        session.connection().exec_driver_sql("ALTER TABLE health_checks RENAME checked_at TO other")
    until(lambda: not store.http.get("/healthz").json()["database"])


def test_a_full_disk_is_not_well(store, monkeypatch):
    monkeypatch.setattr("app.store.database.health.FULL_BELOW_BYTES", 2**70)
    assert not store.http.get("/healthz").json()["database"]


def test_the_home_and_the_database_are_private_even_if_they_were_not(store, home):
    def modes():
        return [stat.S_IMODE(path.stat().st_mode) for path in (home, *sorted(home.glob("crashgrid.db*")))]

    assert set(modes()[1:]) == {0o600}
    for path in (home, *home.glob("crashgrid.db*")):
        path.chmod(0o755)
    Store(home)
    assert modes()[:2] == [0o700, 0o600]


def test_a_redis_with_tls_is_verified(cache, installed, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--port 0 --bind 127.0.0.1 --tls-port {port} --tls-auth-clients no --unixsocket redis.sock"
    command = [ensure_redis(cache), *options.split(), "--tls-cert-file", certificate, "--tls-key-file", key]

    def problem(url):
        return Broker(Settings(redis_url=url)).problem()

    with spawn(command, stdout=subprocess.DEVNULL, cwd=tmp_path) as server:
        try:
            url, trusted = f"rediss://127.0.0.1:{port}/0", f"ssl_ca_certs={quote(str(certificate))}"
            until(lambda: problem(f"{url}?{trusted}") is None)
            assert problem(f"{url}?ssl_cert_reqs=CERT_REQUIRED&{trusted}") is None
            assert problem(f"{url}?ssl_cert_reqs=none") is None
            assert "certificate verify failed" in problem(url)
            assert problem(f"redis+socket://{tmp_path}/redis.sock?virtual_host=1") is None
        finally:
            server.kill()
