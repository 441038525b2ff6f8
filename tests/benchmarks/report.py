"""Prints each figure beside its target."""


class Report:
    def __init__(self, verbose=False, only=""):
        self.verbose, self.only, self.missed = verbose, only, 0

    def heading(self, text):
        print(f"\n{text}", flush=True)

    def check(self, what, figure, target, met):
        self.missed += not met
        print(f"  {'pass' if met else 'FAIL'}  {what}: {figure} (target: {target})", flush=True)

    def note(self, text):
        print(f"        {text}", flush=True)

    def detail(self, text):
        if self.verbose:
            self.note(text)
