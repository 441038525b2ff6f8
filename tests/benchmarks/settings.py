import os

from arena_site.common import throttle
from arena_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.bare"

if "ARENA_BENCHMARK_FAIRNESS" not in os.environ:
    # wrk stands for many visitors, but has one address.
    throttle.PAGES_ALLOWED_MS = 10**9
