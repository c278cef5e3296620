import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the soak forks its victims")
def test_a_kill_during_each_kind_of_work_and_each_two_at_once(pytestconfig):
    command = [sys.executable, "-m", "tests.project.storage.soak", "--kills", "5"]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert result.stdout.startswith("5 kills, nothing lost"), result.stderr
