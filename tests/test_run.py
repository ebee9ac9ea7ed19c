import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """What run.py starts, with an environment of its own and a pip that installs nothing."""
    started = []

    def call(arguments, **_):
        started.append(arguments[2])
        (tmp_path / "python").touch()
        return 0

    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "INSTALLED", tmp_path / "installed.txt")
    monkeypatch.setattr(run.subprocess, "call", call)
    return started


def test_nothing_is_installed_twice(calls):
    for arguments in ([], [], ["test"], [], ["test"]):
        run.main(arguments)
    assert calls == ["venv", "pip", "wfrpdesk", "wfrpdesk", "pip", "pytest", "wfrpdesk", "pytest"]


def test_a_changed_requirement_is_installed(calls):
    run.prepare({"a>=1"})
    run.prepare({"a>=2"})
    assert calls == ["venv", "pip", "pip"]
