"""How long replays take and how smoothly they play, in Chromium at a phone's width with its processor slowed."""

import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from combat.rules.exhibition import Exhibition
from gladiators.rules.starters import STARTERS
from tests.examples import endless_exhibition
from tests.services.harness import Arena
from tests.services.programs import find_chromium

SLOWED = 4
WATCH = """() => new Promise((resolve) => {
    const frames = [];
    const note = (at) => (frames.push(at), requestAnimationFrame(note));
    requestAnimationFrame(note);
    document.getElementById("replay").addEventListener("played-out", () => resolve(frames));
})"""


def main():
    pair = STARTERS[3].build, STARTERS[6].build
    battles = {"two ready-made builds": f"/exhibitions/{Exhibition(pair, 1, (2, 2), bout=False).token()}/"}
    battles["the most beats"] = endless_exhibition()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        arena = Arena(Path(folder))
        try:
            arena.serve("--only", "web")
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
            for name, path in battles.items():
                page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=2)
                page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
                page.goto(f"http://127.0.0.1:{arena.port}{path}")
                frames = page.evaluate(WATCH)
                gaps = [after - before for before, after in pairwise(frames)]
                seconds, beats = (frames[-1] - frames[0]) / 1000, page.locator("#scrub").get_attribute("max")
                print(
                    f"{name}: {beats} beats in {seconds:.1f} s, {len(gaps) / seconds:.0f} frames a second, "
                    f"95% of them within {quantiles(gaps, n=20)[-1]:.0f} ms"
                )
                page.close()
        finally:
            arena.stop()


if __name__ == "__main__":
    main()
