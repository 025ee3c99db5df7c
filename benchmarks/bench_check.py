"""Checking a million moves, against a loop that knows the wording."""

from timing import BACKTRAIL, alone, peak_megabytes, race, versus

from backtrail import check_hanoi, hanoi

WORDINGS = {
    "`A -> C`": ("{source} -> {target}\n", -3),
    "numbered sentences": ("Step {number}: move disk {disc} from {source} to {target}\n", -3),
}


def plain_loop(path, source_at):
    pegs = {"A": list(range(20, 0, -1)), "B": [], "C": []}
    with path.open() as lines:
        for line in lines:
            words = line.split()
            source, target = pegs[words[source_at]], pegs[words[-1]]
            assert source
            assert not target or source[-1] < target[-1]
            target.append(source.pop())
    assert len(pegs["C"]) == 20


def write(path, discs, form):
    with path.open("w") as file:
        moves = enumerate(hanoi.moves(discs), 1)
        file.writelines(form.format(number=number, **move._asdict()) for number, move in moves)


def run(folder, options):
    path = folder / "moves.txt"

    def ours():
        assert check_hanoi(path).verdict == "correct"

    for name, (form, source_at) in WORDINGS.items():
        write(path, 20, form)
        times = race(ours, lambda at=source_at: plain_loop(path, at), rounds=5)
        versus(f"A million moves, {name}", times[0], "split and simulate", times[1])
    for discs in (17, 20, 23):
        write(path, discs, WORDINGS["`A -> C`"][0])
        megabytes = peak_megabytes(BACKTRAIL, "check", "hanoi", path)
        alone(f"Peak memory, {2**discs - 1:,} moves", f"{megabytes:.0f} MB")
