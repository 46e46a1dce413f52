"""Installs what the tests would install on first use. `.ci/run` starts it early, so that they seldom wait."""

from concurrent.futures import ThreadPoolExecutor

from app.libraries.registry import RELEASES
from app.settings import load_settings
from tests.support import postgres
from workers.builds.install import ensure_build
from workers.builds.tools import ensure_redis

# In the order in which the tests need them. A test installs a build that is missing here by itself.
BUILDS = ("1.5.1-cpu", "torch-2.5.1-mkldnn", "1.8.0-cpu", "1.6.0-cpu", "torch-2.14.1-mkldnn")


def main():
    cache = load_settings().cache
    with ThreadPoolExecutor(3) as pool:
        installs = [pool.submit(ensure_redis, cache), pool.submit(postgres.programs)]
        installs += [pool.submit(ensure_build, cache, RELEASES.find(build)) for build in BUILDS]
    for install in installs:
        install.result()


if __name__ == "__main__":
    main()
