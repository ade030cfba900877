import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazewright


def test_threads_ask_one_grid_while_it_is_edited():
    tiles = np.ones((60, 60), np.uint8)
    tiles[1:-1, 30] = 0
    grid = mazewright.Grid(tiles)
    grid.build_index()
    crowd = mazewright.Crowd(grid)
    crowd.add((5, 5), (5, 50))

    def ask(number):
        if number % 5 == 0:
            grid[0, 30] = number // 5 % 2
        if number % 97 == 0:
            grid.build_index(moves=8)
        crowd.step()
        return {grid.find_path((0, 0), (0, 59)).cost, grid.distances((0, 0))[0, 59]}

    with ThreadPoolExecutor(6) as pool:
        assert set().union(*pool.map(ask, range(600))) == {59, 59 + 2 * 59}


def test_other_threads_run_during_a_search():
    grid = mazewright.Grid(np.random.default_rng(1).integers(1, 9, (1000, 1000)))
    is_searching = False
    has_run = threading.Event()

    def search():
        nonlocal is_searching
        for _ in range(50):
            is_searching = True
            grid.find_path((0, 0), (999, 999))
            is_searching = False
            if has_run.is_set():
                return

    # The interpreter then never takes the GIL away, so the search must give it up.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        searcher = threading.Thread(target=search)
        searcher.start()
        while searcher.is_alive() and not is_searching:
            time.sleep(0.001)
        assert is_searching
        has_run.set()
        searcher.join()
    finally:
        sys.setswitchinterval(usual)


# Each would take minutes at least, and must leave no thread working.
ENDLESS = [
    "mazewright.generate(2, 2_000_000, algorithm='aldous-broder')",
    "mazewright.data_set(1, 12, 12, start_index=2**31)",
    "grid.find_paths(numpy.zeros((10**6, 2), int), (299, 299), algorithm='dijkstra', paths=False)",
    "mazewright.book(count=1000, difficulty=10, designed=True, weave=1)",
    "grid.plan(numpy.argwhere(grid)[:300], numpy.argwhere(grid)[:300][::-1], seconds=1000)",
]
SCRIPT = """
import os, signal, threading, time, numpy, mazewright
grid = mazewright.Grid(numpy.ones((300, 300)))
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {}
except KeyboardInterrupt:
    is_busy = True
    while is_busy:
        used = time.process_time()
        time.sleep(0.3)
        is_busy = time.process_time() - used > 0.01
    grid[0, 1] = 0
    print(grid.find_path((0, 0), (0, 2)).steps)
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="it needs POSIX signals")
@pytest.mark.parametrize("call", ENDLESS)
def test_long_work_answers_ctrl_c(call):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(call)], capture_output=True, text=True, timeout=100, check=False
    )
    assert (done.stdout, done.stderr) == ("4\n", "")
