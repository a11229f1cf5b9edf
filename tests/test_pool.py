import os
import sys
import time

import pytest

from grader.pool import WorkerPool


def test_results_come_in_order():
    with WorkerPool(abs, 2) as pool:
        assert list(pool.map(range(0, -50, -1))) == list(range(50))


def test_work_given_by_name_is_imported_by_the_workers_alone():
    with WorkerPool("tabnanny:format_witnesses", 1) as pool:
        assert "tab size 8" in pool.submit([(8,)]).result()
    assert "tabnanny" not in sys.modules


def test_an_error_or_a_death_costs_only_its_own_task():
    with WorkerPool(eval, 1, quiet=True) as pool:
        error, death, last = map(pool.submit, ["1 / 0", "__import__('os')._exit(3)", "print('noise') or 7"])
        assert isinstance(error.exception(), ZeroDivisionError)
        assert "code 3" in str(death.exception())
        assert last.result() == 7


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is POSIX")
def test_closing_abandons_a_running_task():
    with WorkerPool(eval, 1) as pool:
        worker = pool.submit("__import__('os').getpid()").result()
        endless = pool.submit("__import__('time').sleep(3600)")
        while not endless.running():
            time.sleep(0.01)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
