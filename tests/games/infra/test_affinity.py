import os
import subprocess
import sys
from textwrap import dedent

import psutil
import pytest

from games.infra.affinity import Placement


def cores_chosen(*looks):
    placement, chosen = Placement(), []
    for own_share, last_core, core_share in looks:
        placement.update(own_share, last_core, core_share)
        chosen.append(placement.core)
    return chosen


def test_a_worker_is_kept_to_its_core_only_while_it_is_busy():
    assert cores_chosen((0.1, 3, 0.1), (0.6, 2, 0.3), (0.9, 2, 1), (0.1, 2, 0.1)) == [
        None, 2, 2, None,
    ]  # fmt: skip


def test_a_worker_leaves_a_core_that_another_needs_and_settles_where_it_is_put():
    crowded, moved = (0.5, 0, 1), (0.9, 1, 0.9)
    assert cores_chosen(crowded, crowded, *[moved] * 8) == [0, *[None] * 7, 1, 1]


# In a process of its own, which is told what load it has, as the tests leave no core idle.
PROGRAM = """
    import os, queue, threading
    from games.infra import affinity, offload

    loads = queue.Queue()

    def next_load():
        loads.task_done()
        return loads.get(), dict.fromkeys(everywhere, 0)

    def under(own_share):
        loads.put(own_share)
        loads.join()

    everywhere, bystander = os.sched_getaffinity(0), threading.Timer(60, int)
    bystander.daemon = True
    bystander.start()
    loads.unfinished_tasks = 1
    affinity._watch_processors = next_load
    affinity.keep_to_one_core()

    under(0.9)
    [core] = os.sched_getaffinity(0)
    assert os.sched_getaffinity(bystander.native_id) == {core}
    assert offload.replays.run(os.sched_getaffinity, 0) == everywhere
    with affinity.on_any_core():
        under(0.9)
        assert os.sched_getaffinity(0) == everywhere
    under(0.9)
    assert os.sched_getaffinity(0) == {core}
    under(0)
    assert os.sched_getaffinity(0) == os.sched_getaffinity(bystander.native_id) == everywhere
"""

needs_two_cores = pytest.mark.skipif(
    sys.platform != "linux" or len(psutil.Process().cpu_affinity()) < 2,
    reason="only Linux on several cores pins",
)


@needs_two_cores
def test_all_threads_share_the_core_but_for_helpers_and_those_excused():
    subprocess.run([sys.executable, "-c", dedent(PROGRAM)], check=True, timeout=120)


@needs_two_cores
@pytest.mark.parametrize(("setting", "is_placed"), [("on", True), ("off", False)])
def test_a_worker_is_placed_unless_the_setting_is_off(setting, is_placed, tmp_path):
    program = """
        import threading
        from config.server import worker

        worker()
        print("affinity" in [thread.name for thread in threading.enumerate()])
    """
    env = os.environ | {"DUCHESS_PIN_WORKERS": setting, "DUCHESS_DATA_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", dedent(program)], env=env, timeout=120)
    assert said.strip() == str(is_placed).encode()
