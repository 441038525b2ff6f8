import os

from arena_site.settings import *  # noqa: F403
from arena_site.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.bare"

if "ARENA_BENCHMARK_FAIRNESS" not in os.environ:
    # wrk stands for many visitors, but has one address.
    MIDDLEWARE.remove("arena_site.serving.errors.throttle_requests")
