import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

import llna


@pytest.fixture(scope="session")
def command():
    """The `llna` that pip installed."""
    return str(Path(sysconfig.get_path("scripts")) / "llna")


@pytest.fixture(scope="session")
def cli(command, tmp_path_factory):
    """Runs the command, and returns its JSON."""
    checkpoints = tmp_path_factory.mktemp("checkpoints")

    def run(*arguments):
        if arguments[0] in ("search", "train"):
            arguments = (*arguments, "--checkpoints", checkpoints)
        done = subprocess.run([command, *map(str, arguments), "--json"], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def folder(cli, tmp_path_factory):
    """A dataset of three classes with eight networks each."""
    root = tmp_path_factory.mktemp("dataset")
    for model in ("ba", "er", "ws"):
        cli("generate", model, "--nodes=60", "--mean-degree=6", "--count=8", "-o", root / model)
    return root


@pytest.fixture(scope="session")
def dataset(folder):
    return llna.load_dataset(folder)
