#!/usr/bin/env python
from arena_site.cli import main

if __name__ == "__main__":
    main()
