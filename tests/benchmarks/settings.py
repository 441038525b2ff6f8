from arena_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.bare"
