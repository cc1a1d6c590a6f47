from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def texts():
    lines = (ROOT / "datasets/sudoku/minimal.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")][:100]


@pytest.fixture
def grids(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts], np.uint8)
