"""Streaming moves into a pipe, against `yes` writing as many bytes."""

import subprocess

from timing import BACKTRAIL, alone, duration, peak_megabytes, process, race, versus

SIZE = len("A -> C\n") * (2**28 - 1)


def drain(*command):
    buffer, left = bytearray(1 << 20), SIZE
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as writer:
        while left > 0:
            received = writer.stdout.readinto(buffer)
            assert received, "the output ended early"
            left -= received
        writer.kill()


def run(folder, options):
    ours, theirs = race(
        lambda: drain(BACKTRAIL, "hanoi", "28"), lambda: drain("yes", "A -> C"), rounds=5
    )
    versus("`hanoi 28` into a pipe", ours, "`yes`", theirs)
    alone("`hanoi 28`, peak memory", f"{peak_megabytes(BACKTRAIL, 'hanoi', 28):.0f} MB")
    for command in (["hanoi", "3"], ["maze"]):
        [seconds] = race(lambda command=command: process(BACKTRAIL, *command))
        alone(f"`{' '.join(command)}`, whole process", duration(seconds))
