"""A service as separate processes that share only the two URLs."""

import contextlib

import redis

from app.processes import spawn
from app.settings import load_settings
from tests.support.commands import CRASHGRID, PATIENCE, environment, until
from tests.support.logs import new_log
from tests.support.postgres import free_port
from workers.builds.tools import ensure_redis


class Process:
    def __init__(self, command, env, log):
        self._command, self._env, self._log = command, env, log
        self.start()

    def start(self):
        with self._log.open("a") as log:
            self.popen = spawn(self._command, env=self._env, stdout=log, stderr=log)

    def send(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.popen.kill()
        self.popen.wait(PATIENCE)

    @property
    def log(self):
        return self._log.read_text()


class Fleet(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.redis_port = folder, free_port()
        self.redis_url = f"redis://127.0.0.1:{self.redis_port}/0"

    def start(self, name, command, env=None):
        process = Process(command, env, new_log(name))
        self.callback(process.kill)
        return process

    def start_redis(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", "", "--dir", self.folder]
        process = self.start("redis", [ensure_redis(load_settings().cache), *options])
        until(self.flush_redis)
        return process

    def flush_redis(self):
        with (
            contextlib.suppress(redis.RedisError),
            redis.Redis.from_url(self.redis_url, retry=None) as client,
        ):
            return client.flushall()
        return False

    def crashgrid(self, name, database_url, *arguments, wrapper=(), **variables):
        """With a home of its own, and none of the web host's settings."""
        usual = {"database_url": database_url, "redis_url": self.redis_url, "builds": "", "narrow": ""}
        return self.start(
            name, [*wrapper, CRASHGRID, *arguments], environment(self.folder / name, **usual | variables)
        )
