"""`python3 main.py` in a fresh checkout, from a Python that has no packages."""

import ast
import os
import signal
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

import main as launcher
from tests.conftest import ROOT
from tests.packaging.helpers import (
    NON_ASCII_NAME,
    close_game,
    copy_checkout,
    create_empty_venv,
    play_first_move,
    run_checked,
)
from tools import conda
from tools.harness.xvfb import wait_until

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
    "dependencies"
]
REQUIREMENTS = list(map(Requirement, DEPENDENCIES))
OFFLINE_ENVIRONMENT = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
CAPTURE_STDERR = {"stderr": subprocess.PIPE, "encoding": "utf-8"}
FAKE_PYTHON_3_13_SCRIPT = (
    "import runpy, sys; sys.version_info = (3, 13, 11); runpy.run_path('main.py', None, '__main__')"
)


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / NON_ASCII_NAME)


@pytest.fixture
def command(tmp_path, checkout):
    return [create_empty_venv(tmp_path / "bare"), checkout / "main.py", "--deal", "1"]


@pytest.mark.packaging
def test_launcher_installs_once_even_if_interrupted(x_screen, data_directory, checkout, command):
    interrupted_run = x_screen.start_process(
        command, data_directory, start_new_session=True, **CAPTURE_STDERR
    )
    wait_until((checkout / ".venv/bin/python").exists)
    os.killpg(interrupted_run.pid, signal.SIGINT)  # As Ctrl+C does.
    assert "Start the game again to finish it" in interrupted_run.communicate(timeout=60)[1]
    assert interrupted_run.returncode == 130

    first_run = x_screen.start_process(command, data_directory, **CAPTURE_STDERR)
    wait_until(lambda: x_screen.is_showing_cards() or first_run.poll() is not None, timeout=300)
    assert first_run.poll() is None, first_run.communicate()[1]
    close_game(play_first_move(x_screen, data_directory), data_directory)
    assert f"Installing them, once, in {checkout / '.venv'}" in first_run.communicate(timeout=20)[1]

    x_screen.environment |= OFFLINE_ENVIRONMENT
    second_run = x_screen.start_process(
        command, data_directory := data_directory.with_name("another home"), **CAPTURE_STDERR
    )
    close_game(play_first_move(x_screen, data_directory), data_directory)
    assert "Installing" not in second_run.communicate(timeout=20)[1]

    next(checkout.glob(".venv/lib/*/site-packages/tqdm")).rename(checkout / "lost")
    broken_venv_run = subprocess.run(command, timeout=60, **CAPTURE_STDERR)
    assert "Delete that folder and try again" in broken_venv_run.stderr


@pytest.mark.packaging
def test_offline_installation_failure_is_explained(command):
    process = subprocess.run(
        command, env=os.environ | OFFLINE_ENVIRONMENT, timeout=120, **CAPTURE_STDERR
    )
    assert process.returncode == 1
    assert "Check that you are online" in process.stderr
    assert "Traceback" not in process.stderr


@pytest.mark.skipif(os.name == "nt", reason="the notifiers are those of Linux and macOS")
def test_old_python_is_reported_on_the_desktop_without_a_terminal(tmp_path):
    ast.parse((ROOT / "main.py").read_text(), feature_version=(3, 6))
    notifier, notice = tmp_path / "notify-send", tmp_path / "notice"
    notifier.write_text(f'#!/bin/sh\necho "$@" > "{notice}"\n')
    notifier.chmod(0o755)
    command = [sys.executable, "-c", FAKE_PYTHON_3_13_SCRIPT]
    process = subprocess.run(command, cwd=ROOT, env={"PATH": str(tmp_path)}, **CAPTURE_STDERR)
    assert process.returncode == 1
    assert "needs Python 3.14 or later" in process.stderr
    wait_until(lambda: notice.exists() and "needs Python 3.14 or later" in notice.read_text())


@pytest.mark.parametrize(
    ("installed", "expected"),
    [
        (["pygame_ce-2.5.9"], True),
        (["pygame_ce-2.10.0.dev1"], True),
        (["pygame_ce-2.5.8"], False),
        (["pygame-2.6.1"], False),
        (["pygame-2.6.1", "pygame_ce-2.5.9"], False),
    ],
)
def test_only_a_recent_pygame_ce_is_accepted(tmp_path, monkeypatch, installed, expected):
    for directory_name in ["pygame", *(f"{name}.dist-info" for name in installed)]:
        (tmp_path / directory_name).mkdir()
    (tmp_path / "pygame" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert launcher.has_dependencies() == expected


def test_required_modules_match_the_dependencies():
    applicable_names = [
        requirement.name
        for requirement in REQUIREMENTS
        if not requirement.marker or requirement.marker.evaluate()
    ]
    modules = {name.removesuffix("-ce").replace("-", "_") for name in applicable_names}
    assert modules - {"accesskit"} == set(launcher.REQUIRED_MODULES)
    assert f"pygame-ce>={'.'.join(map(str, launcher.MIN_PYGAME_CE))},<3" in DEPENDENCIES


@pytest.mark.parametrize(
    ("machine", "has_wheel"),
    [("AMD64", True), ("x86_64", True), ("arm64", True), ("ARM64", False), ("riscv64", False)],
)
def test_accesskit_is_required_only_where_it_has_a_wheel(machine, has_wheel):
    accesskit = next(requirement for requirement in REQUIREMENTS if requirement.name == "accesskit")
    assert accesskit.marker.evaluate({"platform_machine": machine}) == has_wheel


def test_the_wheels_pinned_for_windows_meet_every_requirement():
    lines = (ROOT / "tools/release/wine/wheel-pins.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    assert [
        requirement
        for requirement in REQUIREMENTS
        if pins.get(requirement.name, "0") not in requirement.specifier
    ] == []


def test_dependency_check_imports_no_dependency_or_slow_module():
    script = "import sys; had = {*sys.modules}; import main; assert main.has_dependencies(); "
    imported = run_checked(
        sys.executable, "-c", script + "print(*sys.modules.keys() - had)", cwd=ROOT
    )
    assert not {*launcher.REQUIRED_MODULES, "pathlib", "shutil", "subprocess"} & set(
        imported.split()
    )


def test_the_minimum_python_version_is_the_same_everywhere():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    version = ".".join(map(str, launcher.MIN_PYTHON))
    assert (project["requires-python"], conda.PYTHON_VERSION) == (f">={version}", version)
    assert f"python={version}." in (ROOT / "tools/release/wine/conda-pins.txt").read_text()


@pytest.mark.parametrize(
    ("config", "expected_modules"),
    [
        ("version = 3.11.7", ["venv", "pip"]),
        (f"version = 3.{sys.version_info.minor - 1}.6", ["venv", "pip"]),
        ("", ["venv", "pip"]),
        (f"version = 3.{sys.version_info.minor}.0", []),
        (f"version_info = 3.{sys.version_info.minor + 1}.0", []),
    ],
)
def test_a_venv_from_an_older_python_is_rebuilt(tmp_path, monkeypatch, config, expected_modules):
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\n{config}\n")
    (tmp_path / "installed.txt").write_text("\n".join(DEPENDENCIES))
    modules = []
    monkeypatch.setattr(launcher, "VENV", str(tmp_path))
    monkeypatch.setattr(launcher, "VENV_PYTHON", sys.executable)
    monkeypatch.setattr(launcher, "notify_user", print)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: modules.append(command[2]))
    launcher.prepare_venv()
    assert modules == expected_modules
