"""The race of `compare`: our whole process against CP-SAT's solve alone, each on one thread."""

import itertools
import subprocess
import sys
import time
from statistics import median

import ortools
from ortools.sat.python import cp_model

COINS = [16, 36, 56]
CHANCES = [0.55, 0.8, 0.7, 0.6, 0.75, 0.65]
SEEDS = range(10)
RUNS = 5


def grelha(*arguments, given=None):
    command = [sys.argv[1], *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def ours(positions):
    start = time.perf_counter()
    answer = grelha("run", "tour", "--threads", 1, given=positions)
    return time.perf_counter() - start, int(answer.split()[0])


def theirs(positions):
    """A circuit that may leave out all but one of the optional positions."""
    count, *lines = positions.splitlines()
    places = range(int(count))
    optional = [place for place in places if "-" in lines[place]]
    moves = [list(map(int, line.split())) for line in lines[len(places) :]]
    for via, a, b in itertools.product(places, repeat=3):
        moves[a][b] = min(moves[a][b], moves[a][via] + moves[via][b])

    model = cp_model.CpModel()
    legs = [(a, b, model.new_bool_var("")) for a, b in itertools.permutations(places, 2)]
    skips = [(place, place, model.new_bool_var("")) for place in optional if place != 0]
    model.add_circuit(legs + skips)
    if optional and 0 not in optional:
        model.add_bool_or([~skip for _, _, skip in skips])
    model.minimize(sum(moves[a][b] * taken for a, b, taken in legs))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    start = time.perf_counter()
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("error: CP-SAT proved no tour")
    return time.perf_counter() - start, round(solver.objective_value)


print(f"| Coins | CP-SAT {ortools.__version__}, solving | grelha, the process | Ratio |")
print("| --- | --- | --- | --- |")
for coins in COINS:
    laps = []
    for seed, chance in zip(SEEDS, itertools.cycle(CHANCES)):
        cave = ["--rows", 40, "--cols", 40, "--coins", coins, "--open", chance, "--seed", seed]
        positions = grelha("gen", "tour", *cave)
        our_time, our_length = min(ours(positions) for _ in range(RUNS))
        their_time, their_length = theirs(positions)
        if our_length != their_length:
            sys.exit(f"error: {coins} coins, seed {seed}: {our_length}, but {their_length}")
        laps.append((their_time, our_time, their_time / our_time))
    their_time, our_time, ratio = map(median, zip(*laps))
    print(f"| {coins} | {their_time * 1e3:.0f} ms | {our_time * 1e3:.1f} ms | {ratio:.1f} |")
