"""Progress, interrupts, threads and processes. A job here that is not stopped would run for days."""

import multiprocessing
import os
import pty
import re
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import AMBUSH, BOSS, DEMO, command_json, python

import npcsim

YEAR = "365d"


def press_ctrl_c(done, total):
    assert 0 <= done < total
    signal.raise_signal(signal.SIGINT)


ENDLESS = {
    "run": lambda **more: npcsim.run(DEMO, duration=YEAR, events="events.jsonl", **more),
    "batch": lambda **more: npcsim.batch(BOSS, runs=10**9, csv="table.csv", **more),
    "compare": lambda **more: npcsim.compare(BOSS, try_="npc.9000.hp=9", runs=10**9, **more),
    "sweep": lambda **more: npcsim.sweep(BOSS, vary="npc.9000.hp=8,9", runs=10**9, **more),
    "weights": lambda **more: npcsim.weights(BOSS, vary="npc.9000.hp+=9", metric="kills", runs=10**9, **more),
}


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_a_job_and_leaves_no_file(job, folder):
    before = set(folder.rglob("*"))
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[job](progress=press_ctrl_c)
    assert set(folder.rglob("*")) == before
    assert npcsim.run(BOSS).ok


def test_a_signal_from_outside_stops_a_job_that_reports_nothing():
    # The job has begun once it opens its tuning.
    os.mkfifo("pipe.toml")
    done = python(f"""
        import os, signal, threading, npcsim
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def interrupt():
            with open("pipe.toml", "w"):
                pass
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=interrupt).start()
        npcsim.run("{DEMO}", tuning="pipe.toml", duration="{YEAR}", progress=False)
    """)
    assert done.returncode == -signal.SIGINT
    assert done.stderr.splitlines()[-2:] == ["KeyboardInterrupt", "stopped before the end"]


def test_an_interrupted_study_keeps_its_runs_and_resumes():
    with pytest.raises(KeyboardInterrupt) as raised:
        npcsim.batch(BOSS, runs=10**9, results="kept.json", progress=lambda done, total: done and press_ctrl_c(0, 1))
    kept = int(re.match(r"(\d+) finished runs are kept in kept\.json", raised.value.__notes__[0])[1])
    runs = kept + 300
    resumed = npcsim.batch(BOSS, runs=runs, results="kept.json", resume=True)
    assert resumed.to_dict() == command_json(f"batch {BOSS} --runs {runs}")


def test_a_warning_that_is_an_error_stops_the_job():
    with pytest.raises(npcsim.InputWarning, match="rounds to nothing"):
        npcsim.batch(AMBUSH, set={"npc.1.hp*": 1.001}, runs=10**9)


def test_an_interrupted_step_leaves_a_world_that_goes_on():
    world = npcsim.Simulation(DEMO, duration=YEAR)
    with pytest.raises(KeyboardInterrupt):
        world.step(YEAR, progress=press_ctrl_c)
    assert world.step()
    assert world.hash == command_json(f"run {DEMO} --ticks {world.tick}")["hash"]


def test_progress_comes_on_the_callers_thread_and_reaches_the_total():
    def watched(job):
        calls = []
        job(lambda *counts: calls.append((threading.current_thread(), *counts)))
        assert {call[0] for call in calls} == {threading.current_thread()}
        return calls[-1][1:]

    result = npcsim.run(AMBUSH, record="a.npcr")
    assert watched(lambda report: npcsim.batch(BOSS, runs=20, threads=1, progress=report)) == (20, 20)
    assert watched(lambda report: npcsim.run(AMBUSH, progress=report)) == (600, 600)
    assert watched(lambda report: npcsim.replay("a.npcr", progress=report)) == (1, 1)
    assert watched(lambda report: result.events(progress=report)) == (600, 600)
    assert watched(lambda report: result.history(end=70, progress=report)) == (70, 70)


def test_progress_in_a_pipe_is_shown_only_if_asked_for(capfd):
    npcsim.batch(BOSS, runs=3, threads=1, progress=True)
    assert re.match(r"progress: \d of 3 runs", capfd.readouterr().err)


def test_a_terminal_gets_a_bar_unasked_and_is_cleared_at_ctrl_c():
    screen, terminal = pty.openpty()
    shown = bytearray()

    def watch():
        while b"left" not in shown:
            shown.extend(os.read(screen, 4096))
        os.kill(int(Path("pid").read_text()), signal.SIGINT)
        while b"KeyboardInterrupt" not in shown:
            shown.extend(os.read(screen, 4096))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    code = f"""
        import os, pathlib, signal, npcsim
        signal.signal(signal.SIGINT, signal.default_int_handler)
        pathlib.Path("pid").write_text(str(os.getpid()))
        npcsim.batch("{BOSS}", runs=10**6, threads=1)
    """
    assert python(code, stderr=terminal).returncode == -signal.SIGINT
    watcher.join()
    assert re.search(rb"\r\[ {20}\] [\d,]+ of 1,000,000 runs, .* left\x1b\[K.*\r\x1b\[KTraceback", shown, re.S)


@pytest.mark.parametrize("is_job", [True, False])
def test_other_threads_run_during_a_long_call(is_job):
    class HasRunError(Exception):
        pass

    def check(done, total):
        if has_run:
            raise HasRunError

    world = npcsim.Simulation(DEMO, duration="10h")
    has_run = []
    gate = threading.Event()
    other = threading.Thread(target=lambda: has_run.append(gate.wait()))
    interval = sys.getswitchinterval()
    # The other thread can now run only if the call itself releases the GIL.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.set()
        with pytest.raises(HasRunError):
            npcsim.run(DEMO, duration="10h", progress=check) if is_job else world.step("10h", progress=check)
    finally:
        sys.setswitchinterval(interval)
        other.join()


def hash_of_seed(seed):
    return npcsim.run(DEMO, seed=seed, duration="1m").hash


def test_jobs_in_threads_and_in_forked_processes_give_the_commands_hashes():
    expected = [command_json(f"run {DEMO} --seed {seed} --duration 1m")["hash"] for seed in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hash_of_seed, range(8))) == expected
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.map(hash_of_seed, range(8)) == expected
        with pytest.raises(npcsim.Error, match="--seed must be"):
            processes.map(hash_of_seed, [-1])


def test_threads_that_share_a_simulation_take_turns():
    world = npcsim.Simulation(DEMO)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: (world.step(5), world.actors(), world.events(), world.hash), range(200)))
    assert world.hash == command_json(f"run {DEMO} --ticks 1000")["hash"]


def test_the_interpreter_exits_cleanly_while_daemon_threads_work(folder):
    before = set(folder.rglob("*"))
    done = python(f"""
        import threading, npcsim
        started = [threading.Event(), threading.Event()]
        def record():
            npcsim.run("{DEMO}", duration="{YEAR}", events="a.jsonl", progress=lambda *_: started[0].set())
        def step():
            npcsim.Simulation("{DEMO}", duration="{YEAR}").step("{YEAR}", progress=lambda *_: started[1].set())
        for work, event in zip([record, step], started):
            threading.Thread(target=work, daemon=True).start()
            event.wait()
    """)
    assert (done.returncode, done.stderr) == (0, "")
    assert set(folder.rglob("*")) == before
