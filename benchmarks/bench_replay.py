"""Large replays in a real browser, and the recorders' speed."""

import shutil

from playwright.sync_api import sync_playwright
from timing import alone, duration, race

import backtrail
from backtrail import examples

# Each jump gets a frame of its own, as in a drag of the timeline, and is timed through layout.
JUMPS = """async () => {
    const timeline = document.querySelector("#timeline"), seconds = [];
    for (let index = 0; index < 200; index++) {
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        timeline.value = Math.floor(timeline.max * (index * 0.618034 % 1));
        timeline.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        seconds.push((performance.now() - began) / 1000);
    }
    return seconds.sort((a, b) => a - b);
}"""


def player(folder, browser):
    subjects = {
        "15 discs": backtrail.trace_hanoi(15),
        "101x101 maze": backtrail.backtrack(backtrail.generate(101, 101, seed=1)),
        "101x101 maze, shortest": backtrail.shortest(
            backtrail.generate(101, 101, seed=1, loops=0.2)
        ),
    }
    page, path = browser.new_page(viewport={"width": 1280, "height": 720}), folder / "replay.html"

    def load():
        page.goto("about:blank")
        page.goto(path.as_uri())
        page.wait_for_selector("#sentence:not(:empty)")

    for name, subject in subjects.items():
        backtrail.save(subject, path)
        [opening] = race(load, rounds=5)
        jumps = page.evaluate(JUMPS)
        alone(
            f"{name}: size, time to open",
            f"{path.stat().st_size / 1e6:.2f} MB, {duration(opening)}",
        )
        alone(f"{name}: median and slowest jump", f"{duration(jumps[100])}, {duration(jumps[-1])}")


def recorder(folder, example, discs):
    path = folder / example
    path.write_text(examples.text_of(example).replace("hanoi(3", f"hanoi({discs}"), "utf-8")
    steps = backtrail.trace_program(path).steps
    [seconds] = race(lambda: backtrail.trace_program(path), rounds=3)
    alone(
        f"Recording `{example}`, {discs} discs, start-up included",
        f"{steps / seconds:,.0f} steps a second",
    )


def run(folder, options):
    recorder(folder, "hanoi.py", 14)
    if shutil.which("javac"):
        recorder(folder, "Hanoi.java", 12)
        [seconds] = race(
            lambda: backtrail.trace_program(examples.locate("Maze.java", ".py")), rounds=5
        )
        alone("Compiling and recording `Maze.java`", duration(seconds))
    else:
        alone("Java", "skipped: no JDK")
    if chromium := shutil.which("chromium"):
        with sync_playwright() as playwright:
            player(folder, playwright.chromium.launch(executable_path=chromium))
    else:
        alone("The player", "skipped: chromium is not on PATH")
