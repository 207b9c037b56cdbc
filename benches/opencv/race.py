"""OpenCV's side of `compare`. grelha's is benches/examples/opencv.rs.

Each side starts from its own kind of image, already in memory, and writes to one that exists.
"""

import random
import struct
import subprocess
import sys
import time

import cv2
import numpy as np

BUDGET_SECONDS = 0.2
DENSITIES = [0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1]


def noise(rows, cols, density):
    def draw():
        return (np.random.default_rng(1).random((rows, cols)) < density).astype(np.uint8)

    return f"{rows} by {cols}, {density:g} set", draw


def maze(cells, width):
    """A depth-first maze with so many cells a side, whose corridors and walls are `width` wide."""
    side = 2 * cells + 1

    def draw():
        rng, stack, floor = random.Random(1), [(1, 1)], np.zeros((side, side), np.uint8)
        while stack:
            row, col = stack[-1]
            floor[row, col] = 1
            near = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
            fresh = [at for at in near if 0 < min(at) and max(at) < side and not floor[at]]
            if fresh:
                stack.append(rng.choice(fresh))
                floor[(row + stack[-1][0]) // 2, (col + stack[-1][1]) // 2] = 1
            else:
                stack.pop()
        return floor.repeat(width, 0).repeat(width, 1)

    return f"{side * width} by {side * width}, maze of width {width}", draw


def pack(image):
    return np.packbits(image, axis=1, bitorder="little").tobytes()


def element(shape, radius):
    rows, cols = np.abs(np.mgrid[-radius : radius + 1, -radius : radius + 1])
    distance = {"square": np.maximum, "diamond": np.add, "disc": np.hypot}[shape]
    return (distance(rows, cols) <= radius).astype(np.uint8)


def morphology(operation):
    def job(image, shape, radius):
        kernel, out = element(shape, radius), np.empty_like(image)
        return [lambda: operation(image, kernel, out)], pack

    return job


def transpose(image):
    out = np.empty(image.shape[::-1], np.uint8)
    return [lambda: cv2.transpose(image, out)], pack


def corners(image):
    kernel = np.array([[-1, -1, 0], [-1, 1, 1], [0, 1, 1]])
    image, out = image * 255, np.empty_like(image)

    def count():
        return cv2.countNonZero(cv2.morphologyEx(image, cv2.MORPH_HITMISS, kernel, out)[1:-1, 1:-1])

    return [count], lambda found: struct.pack("<Q", found)


def components(image):
    out = np.empty(image.shape, np.int32)

    def label(algorithm):
        return lambda: cv2.connectedComponentsWithAlgorithm(image, 4, cv2.CV_32S, algorithm, out)[1]

    return [label(cv2.CCL_SAUF), label(cv2.CCL_SPAGHETTI)], lambda found: found.astype("<u4").tobytes()


# A job takes the image and its row's arguments. It gives OpenCV's ways to do the work, of which the
# fastest counts, and a function that turns their result into the bytes that grelha must give.
JOBS = {
    "grow": morphology(cv2.dilate),
    "shrink": morphology(cv2.erode),
    "transpose": transpose,
    "corners": corners,
    "components": components,
}

# The job, with its arguments, and the image.
TABLES = {
    "operations": [
        (["grow", "disc", 5], noise(4096, 4096, 0.005)),
        (["grow", "disc", 5], noise(777, 1201, 0.005)),
        (["grow", "disc", 5], noise(80, 100, 0.005)),
        (["grow", "disc", 20], noise(1024, 1024, 0.0005)),
        (["grow", "diamond", 1], noise(4096, 4096, 0.1)),
        (["grow", "square", 5], noise(4096, 4096, 0.005)),
        (["grow", "square", 50], noise(1024, 1024, 0.0001)),
        (["shrink", "disc", 5], noise(4096, 4096, 0.995)),
        (["transpose"], noise(4096, 4096, 0.5)),
        (["corners"], noise(4096, 4096, 0.5)),
    ],
    "components": [
        *((["components"], noise(2048, 2048, share)) for share in DENSITIES),
        (["components"], noise(64, 64, 0.6)),
        (["components"], maze(512, 1)),
        (["components"], maze(256, 4)),
        (["components"], maze(32, 32)),
    ],
}


def fastest(work):
    """The seconds of the fastest run, and the result."""
    best, end = float("inf"), time.perf_counter() + BUDGET_SECONDS
    result = work()
    while best == float("inf") or time.perf_counter() < end:
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best, result


def race(program, job, image):
    """The seconds that grelha takes, and that OpenCV does."""
    command = [program, *map(str, [*image.shape, *job])]
    reply = subprocess.run(command, input=pack(image), stdout=subprocess.PIPE, check=True).stdout
    ways, to_bytes = JOBS[job[0]](image, *job[1:])
    theirs, expected = min(map(fastest, ways), key=lambda run: run[0])
    if reply[8:] != to_bytes(expected):
        sys.exit(f"error: OpenCV's answer differs from that of `{' '.join(command)}`")
    return struct.unpack_from("<d", reply)[0], theirs


def main(program, table="", *words):
    if table not in TABLES:
        sys.exit(f"Usage: benches/opencv/compare {'|'.join(TABLES)} [WORD]...")
    cv2.setNumThreads(1)
    print(f"| Job | Grid | grelha | OpenCV {cv2.__version__} | Times as fast |")
    print("| --- | --- | --- | --- | --- |")
    for job, (grid, draw) in TABLES[table]:
        name = " ".join(map(str, job))
        if all(word in f"{name} {grid}" for word in words):
            ours, theirs = race(program, job, draw())
            print(f"| {name} | {grid} | {ours * 1e6:,.1f} µs | {theirs * 1e6:,.1f} µs | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
