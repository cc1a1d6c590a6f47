"""The forms in which records come and results go."""

import pickle
from pathlib import Path

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ludograph as lg


class Tensor:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def digits(strings):
    return np.array([[int(cell) for cell in text] for text in strings])


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">i4", "u4", "i8", "u8"])
def test_arrays_of_any_integer_type_and_layout(texts, grids, dtype):
    expected = digits(lg.sudoku.solve(texts)["solution"])
    grids = grids.astype(dtype)
    for given in [grids, np.asfortranarray(grids), Tensor(grids), grids.tolist(), list(grids)]:
        solution = lg.sudoku.solve(given)["solution"]
        assert solution.dtype == np.uint8
        assert np.array_equal(solution, expected)
    assert np.array_equal(lg.sudoku.solve(grids[::-3])["solution"], expected[::-3])


@pytest.mark.parametrize(
    "shape", [(81,), (9, 9), (1, 81), (9, 81), (81, 81), (9, 9, 9), (0, 81), (0, 9, 9)]
)
def test_grids_come_back_in_their_shape(grids, shape):
    given = grids.ravel()[: np.prod(shape)].reshape(shape)
    done = lg.sudoku.solve(given)
    assert len(done) == given.size // 81
    assert np.array_equal(done["puzzle"], given)
    assert done["solution"].shape == shape
    assert done["solution"].all()


@pytest.mark.parametrize("size", [4, 6, 16])
def test_other_sizes(size):
    made = lg.sudoku.generate(count=2, seed=1, size=size, clues=size * size * 3 // 4, arrays=True)
    assert np.array_equal(lg.sudoku.solve(made["puzzle"])["solution"], made["solution"])
    one = made["puzzle"][0].reshape(size, size)
    assert np.array_equal(lg.sudoku.solve(one)["solution"].ravel(), made["solution"][0])
    assert lg.sudoku.score({"puzzle": made["puzzle"], "answer": made["solution"]})["correct"].all()


@pytest.mark.parametrize("number", [10, -1, 256, 257, 2**40])
def test_a_bad_grid_is_an_error_row_of_zeros(grids, number):
    grids = grids[:3].astype(np.int64)
    grids[1, 5] = number
    done = lg.sudoku.solve(grids)
    assert done["status"].tolist() == ["unique", "error", "unique"]
    assert "cell 6" in done["detail"][1]
    assert done.failed
    assert done["solution"].any(axis=1).tolist() == [True, False, True]


@pytest.mark.parametrize("column", [list, tuple, iter, np.array, pd.Series, pa.array, pl.Series])
def test_columns_of_strings(texts, column):
    done = lg.sudoku.solve(column([texts[0], "no puzzle", texts[1].replace(".", "0")]))
    assert done["status"].tolist() == ["unique", "error", "unique"]
    assert done["puzzle"][2] == texts[1]


@pytest.mark.parametrize("column", [list, pd.Series, pa.array, pl.Series])
def test_a_missing_record_keeps_its_row(texts, column):
    assert lg.sudoku.solve(column([None, texts[0]]))["status"].tolist() == ["error", "unique"]


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pa.table, pl.DataFrame])
def test_tables_keep_their_other_columns(texts, frame):
    table = frame({"name": ["a,b", "é"], "puzzle": texts[:2]})
    done = lg.sudoku.solve(table, keep_columns=True)
    assert done["name"].tolist() == ["a,b", "é"]
    assert done["puzzle"].tolist() == texts[:2]


def test_paths_and_contents(texts):
    content = "\n".join(texts)
    Path("-puzzles.txt").write_text(content)
    for given in [
        Path("-puzzles.txt"),
        "-puzzles.txt",
        [Path("-puzzles.txt")],
        content,
        content.encode(),
    ]:
        assert lg.sudoku.solve(given)["puzzle"].tolist() == texts
    with pytest.raises(FileNotFoundError):
        lg.sudoku.solve(Path("absent.csv"))


def test_graphs_keep_their_vertices():
    graphs = [
        nx.petersen_graph(),
        nx.path_graph(["a b", "é", "c"]),
        nx.grid_2d_graph(1, 3),
        nx.empty_graph(3),
    ]
    done = lg.kayles.solve(graphs)
    assert done["vertices"].tolist() == [10, 3, 3, 3]
    assert done["grundy"].tolist() == [1, 2, 2, 1]
    assert done["move"].tolist() == [0, "é", (0, 1), 0]
    edges = [("x", "y"), ("y", "z")]
    for given in [edges, [edges], nx.Graph(edges)]:
        assert lg.kayles.solve(given)["move"].tolist() == ["y"]
    assert lg.kayles.solve(np.array([[5, 6], [6, 7]]))["move"].tolist() == [6]
    assert lg.kayles.solve([nx.to_graph6_bytes(graphs[0])])["grundy"].tolist() == [1]


def test_geography_follows_the_direction_of_edges():
    edges = [("a", "b"), ("c", "a")]
    assert (
        lg.geography.solve([edges, nx.DiGraph(edges)], start="b")["winner"].tolist()
        == ["second"] * 2
    )
    assert lg.geography.solve(nx.Graph(edges[:1]), start="b")["winner"].tolist() == ["first"]


def test_other_libraries_take_the_result(texts):
    done = lg.sudoku.count([texts[0], "?"])
    expected = {"record": [1, 2], "solutions": [1, None], "status": ["exact", "error"]}
    assert pa.table(done).select(list(expected)).to_pydict() == expected
    assert pl.DataFrame(done).select(list(expected)).to_dict(as_series=False) == expected
    assert duckdb.sql("select sum(solutions), count(*) from done").fetchall() == [(1, 2)]
    assert done.to_pandas()["solutions"].tolist() == [1, pd.NA]
    assert done["solutions"].tolist() == [1, None]


def test_results_are_pickled_whole(texts, grids):
    done = lg.sudoku.solve(grids.reshape(-1, 9, 9))
    solution = done["solution"]
    again = pickle.loads(pickle.dumps(done))
    assert again.columns == done.columns
    assert np.array_equal(again["solution"], solution)
    assert again.to_pandas().equals(lg.sudoku.solve(texts).to_pandas())
    assert pickle.loads(pickle.dumps(lg.sudoku.solve)) is lg.sudoku.solve


def test_notebooks_get_pictures_and_escaped_text(texts, grids):
    for shown in [lg.sudoku.show(texts[0]), lg.sudoku.show(grids[0]), lg.hex.show("5 c3")]:
        assert "<svg" in pickle.loads(pickle.dumps(shown))._repr_svg_()
    table = lg.sudoku.solve({"puzzle": texts[:1], "note": ["<script>"]}, keep_columns=True)
    assert "&lt;script&gt;" in table._repr_html_()


@pytest.mark.parametrize(
    ("records", "flags", "error", "cause"),
    [
        (None, {}, TypeError, "needs records"),
        (3, {}, TypeError, "not int"),
        (np.zeros((2, 81)), {}, TypeError, "float64"),
        (np.zeros((2, 80), int), {}, ValueError, "holds no grids"),
        (np.zeros((2, 9, 9, 9), int), {}, ValueError, "holds no grids"),
        (np.zeros((2, 49), int), {}, ValueError, "no 7x7 grid"),
        (np.zeros((16, 16), int), {}, ValueError, "16 4x4 grids"),
        ([[0] * 81, [0] * 16], {}, ValueError, "differ in shape"),
        (["." * 81, 5], {}, TypeError, "not int"),
        ([], {"frist": True}, TypeError, "frist"),
        ([], {"first": "yes"}, TypeError, "first must be bool"),
        ([], {"threads": 1.5}, TypeError, "threads must be int"),
        ([], {"threads": 0}, ValueError, "threads"),
        ([], {"timeout": -1}, ValueError, "seconds above 0"),
        ([], {"algorithm": "magic"}, ValueError, "sliced"),
    ],
)
def test_a_wrong_argument_names_its_cause(records, flags, error, cause):
    with pytest.raises(error, match=cause):
        lg.sudoku.solve(records, **flags)
