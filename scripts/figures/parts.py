"""What is measured. Each part writes its own files in results/."""

import re
import shlex
from collections.abc import Callable, Iterable
from functools import partial

from bench import PEAK, Bench, Job, Row, parse

# Each corpus, and enough records for Ludograph to take a tenth of a second.
CORPORA = {
    "kaggle1m": ("kaggle1m_first10000.csv.gz", 1_500_000),
    "cb000": ("cb000_puzzles.txt.gz", 500_000),
    "17-clue": ("puzzles2_17_clue.gz", 600_000),
    "diabolical": ("exchange_diabolical.txt.gz", 450_000),
    "top1465": ("puzzles3_magictour_top1465", 87_900),
    "hardest-11+": ("puzzles5_forum_hardest_1905_11+.gz", 15_000),
    "hardest-1106": ("puzzles6_forum_hardest_1106", 7_500),
    "serg": ("puzzles7_serg_benchmark.gz", 250_000),
}


HEADLINES = {"easy": "kaggle1m", "17-clue": "17-clue", "the hardest": "hardest-11+"}


def corpus(name: str) -> str:
    return f"corpora/sudoku/{CORPORA[name][0]}"


def repeat_corpus(bench: Bench, name: str, count: int) -> int:
    """Writes NAME.txt, in which the corpus goes round until there are `count` puzzles."""
    puzzles = [row["puzzle"] for row in bench.rows(f"ludograph sudoku solve {corpus(name)}")]
    count = bench.scaled(count)
    with (bench.scratch / f"{name}.txt").open("w") as file:
        file.writelines(f"{puzzles[index % len(puzzles)]}\n" for index in range(count))
    return count


def columns(rows: list[Row], names: str) -> list[Row]:
    return [{name: row[name] for name in names.split()} for row in rows]


def beside(
    bench: Bench, command: str, repeats: int, options: str, corpora: Iterable[str], simd: str = ""
) -> list[Row]:
    """Interleaves `sudoku solve` and a peer's command, both as whole processes."""
    peer = command.split()[0]
    bench.need(peer)
    ours = f"{{ludograph}} sudoku solve {{input}} --quiet --format lines --threads 1{simd}"
    pair = shlex.join(["--external", f"{peer}={command}", "--external", f"ludograph={ours}"])
    rows = []
    for name in corpora:
        records = f"{name}={corpus(name)} --records {bench.scaled(CORPORA[name][1])}"
        rows += bench.compare(f"sudoku {records} --algorithms none {pair} {options}", repeats)
    return rows


def solve(bench: Bench, command: str, repeats: int, simd: str = "", suffix: str = "") -> None:
    rows = beside(bench, command, repeats, "--discard-output", CORPORA, simd)
    bench.save(f"solve/{command.split()[0]}{suffix}.csv", rows)


beside_tdoku = partial(solve, command="tdoku {input}", repeats=11)


def solve_tdoku(bench: Bench) -> None:
    beside_tdoku(bench)
    report(bench, "solve", "tdoku.csv")


def solve_to_file(bench: Bench) -> None:
    bench.save("solve/to-file.csv", beside(bench, "tdoku {input}", 5, "", HEADLINES.values()))


def report(bench: Bench, folder: str, pattern: str) -> None:
    files = shlex.join(str(path) for path in sorted((bench.results / folder).glob(pattern)))
    bench.run(f"ludograph report {files} --quiet --out report")
    for name in ("summary.csv", "report.html"):
        (bench.results / folder / name).write_bytes((bench.scratch / "report" / name).read_bytes())


def solve_threads(bench: Bench) -> None:
    sizes = {"kaggle1m": 3_000_000, "17-clue": 1_000_000, "hardest-11+": 48_766}
    rows = []
    for name, size in (sizes | {"hardest-1106": 3_750}).items():
        count = repeat_corpus(bench, name, size)
        lines = f"ludograph sudoku solve {name}.txt --quiet --format lines --threads"
        jobs = [
            Job(f"{name}, one thread", f"{lines} 1", count),
            Job(f"{name}, two threads", f"{lines} 2", count),
            Job(f"{name}, two processes", f"{lines} 1 & {lines} 1", 2 * count),
        ]
        rows += bench.race(jobs, 31)
    bench.save("solve/threads.csv", rows)


def solve_streams(bench: Bench) -> None:
    ours = "ludograph sudoku solve --quiet --threads 1"
    count = repeat_corpus(bench, "17-clue", 1_000_000)
    forms = [Job(form, f"{ours} 17-clue.txt --format {form}", count) for form in ("lines", "csv")]
    rows = bench.race(forms, 15)
    count = repeat_corpus(bench, "cb000", 1_000_000)
    size = bench.scaled(10**9)
    bench.run(f"head -c {size} /dev/zero | tr '\\0' 1 >endless.txt")
    jobs = [
        Job("short pipe", f"cat cb000.txt | {PEAK} {ours}", count),
        Job("long pipe", f"cat{' cb000.txt' * 10} | {PEAK} {ours}", 10 * count),
        Job("no line end", f"{PEAK} {ours} endless.txt", status=2),
    ]
    bench.save("solve/streams.csv", rows + bench.race(jobs, 3))


def algorithms(bench: Bench, name: str, comparisons: list[str]) -> None:
    rows = [row for arguments in comparisons for row in bench.compare(arguments, 3)]
    bench.save(f"algorithms/runs-{name}.csv", rows)
    report(bench, "algorithms", "runs-*.csv")


def algorithms_sudoku(bench: Bench) -> None:
    brief = f"sudoku --time-limit {bench.pick('0.1', '0.005')} --timeout"
    many = f"{brief} 0.3 --records {bench.scaled(200_000)}"
    easy = [f"{many} easy={corpus('kaggle1m')}", f"{many} minimal={corpus('cb000')} --threads 1,2"]
    algorithms(bench, "easy", easy)
    hard = [
        f"{brief} 0.3 17-clue={corpus('17-clue')}",
        f"{brief} 0.3 --records 5000 hardest={corpus('hardest-11+')}",
        f"{brief} 0.3 pencilmarks=corpora/sudoku/pencilmark_generated.txt",
    ]
    algorithms(bench, "hard", hard)
    bench.run("mkdir 25x25 && cp corpora/sudoku/lloyd/inst25x25_45_* 25x25")
    large = [
        f"{brief} 0.1 --records 1000 16x16=corpora/sudoku/16x16.txt",
        f"sudoku --time-limit 0.3 --timeout {bench.pick('0.4', '0.05')} 25x25",
    ]
    algorithms(bench, "large", large)


def algorithms_cover(bench: Bench) -> None:
    bench.need("dlx1")
    files = "pentominoes=corpora/cover/pentomino-6x10.dlx 13-queens=corpora/cover/queens-13.dlx"
    options = f"--external knuth-dlx1=dlx1 --threads 1,2 --timeout {bench.pick('30', '0.1')}"
    algorithms(bench, "cover", [f"cover {files} {options}"])


def algorithms_games(bench: Bench) -> None:
    positions = "hex positions=corpora/hex/positions.csv --time-limit 1 --timeout 0.1"
    algorithms(bench, "hex", [positions])
    limits = f"--time-limit 0.3 --timeout {bench.pick('2', '0.1')}"
    graphs = [
        f"kayles {limits} --records 5060 random=corpora/graphs/random.g6",
        f"kayles {limits} --family queen:9 --family grid:3x15",
        f"geography {limits} --records 30000 random=corpora/graphs/geography.csv",
        "qbf --time-limit 0.3 --timeout 0.1 --records 20000 random=corpora/graphs/qdimacs",
        "color --time-limit 5 --timeout 0.05 dimacs=corpora/graphs/dimacs",
    ]
    algorithms(bench, "graphs", graphs)


def ludograph_job(command: str, records: int = 1, threads: int = 1, prefix: str = "") -> Job:
    """A job that is named by its command."""
    name = command if threads == 1 else f"{command} --threads {threads}"
    return Job(name, f"{prefix} ludograph {command} --quiet --threads {threads}".strip(), records)


def making(bench: Bench, command: str, count: int) -> Job:
    count = bench.scaled(count)
    job = ludograph_job(f"sudoku {command} --count {count}", count)
    return Job(job.name, f"{job.command} --seed {{repeat}}", count)


def generate_minimal(bench: Bench) -> None:
    bench.need("sudoku-gen")
    count = bench.scaled(6_000)
    ludograph = making(bench, "generate", 100_000)
    jobs = [
        Job("ludograph", ludograph.command, ludograph.records),
        Job("sudoku-gen", f"sudoku-gen {count}", count),
    ]
    bench.save("generate/minimal.csv", bench.race(jobs, 7))


def generate_kinds(bench: Bench) -> None:
    counts = {
        "generate --symmetry rotate180": 30_000,
        "generate --rating 2.6-4.4": 1_000,
        "generate --clues 21": 100,
        "generate --size 16": 20,
        "generate --size 25": 1,
    }
    jobs = [making(bench, command, count) for command, count in counts.items()]
    bench.save("generate/kinds.csv", bench.race(jobs, 3))
    hunts = [making(bench, "hunt", count) for count in (1, 200)]
    bench.save("generate/hunt.csv", bench.race(hunts, 7))


def rate(bench: Bench) -> None:
    count = repeat_corpus(bench, "cb000", 21_375)
    bench.save("rate.csv", bench.race([ludograph_job("sudoku rate cb000.txt", count)], 3))


def datasets(bench: Bench) -> None:
    count = bench.scaled(1_000_000)
    bench.run(f"ludograph sudoku generate --count {count} --seed 1 -o all.csv")
    commands = ["canon all.csv", "dedupe all.csv -o all.parquet", "audit all.csv"]
    jobs = [ludograph_job(f"sudoku {command}", count, prefix=PEAK) for command in commands]
    bench.save("datasets.csv", bench.race(jobs, 3))


def clusters(bench: Bench) -> None:
    count = repeat_corpus(bench, "cb000", 4_000_000)
    solving = "sudoku solve cb000.txt"
    bench.run("mkdir parts")
    for shard in range(1, 5):
        bench.run(f"ludograph {solving} --shard {shard}/4 -o parts/{shard}.txt")
    jobs = [
        ludograph_job(f"{solving} -o whole.txt", count),
        ludograph_job(f"{solving} --shard 1/1000 -o part.txt", count),
        Job("merge parts -o merged.txt", "ludograph merge parts -o merged.txt --quiet", count),
    ]
    bench.save("clusters.csv", bench.race(jobs, 5))


def hex_benzene(bench: Bench) -> None:
    """Every third position, as Benzene takes minutes over them all."""
    bench.need("mohex")
    header, *lines = (bench.scratch / "corpora/hex/positions.csv").read_text().splitlines()
    text = "\n".join([header, *lines[:: 60 if bench.trial else 3]])
    (bench.scratch / "third.csv").write_text(text)
    positions = parse(text)
    script = ["param_dfpn tt_size 65536"]
    for row in positions:
        script += [f"boardsize {row['size']} {row['size']}", "clear_board"]
        script += [f"play {side} {at}" for side in ("black", "white") for at in row[side].split()]
        script += ["dfpn-clear-tt", f"dfpn-solve-state {row['to_move']}"]
    (bench.scratch / "third.htp").write_text("\n".join(script) + "\n")
    bench.run("grep -v solve-state third.htp >set-up.htp")
    solving = "ludograph hex solve third.csv --quiet --threads 1 --format lines"
    jobs = [
        Job("ludograph", f"{solving} >ludograph.out", len(positions)),
        Job("benzene", "mohex --use-logfile=0 --quiet <third.htp >benzene.out", len(positions)),
        Job("set-up", "mohex --use-logfile=0 --quiet <set-up.htp"),
    ]
    rows = bench.race(jobs, 3)
    for name in ("ludograph.out", "benzene.out"):
        winners = re.findall("black|white", (bench.scratch / name).read_text())
        if winners != [row["winner"] for row in positions]:
            raise RuntimeError(f"the winners in {name} are not those of the corpus")
    bench.save("hex/benzene.csv", rows)


def hex_boards(bench: Bench) -> None:
    (bench.scratch / "d4.txt").write_text(bench.pick("8 d4\n", "6 c3\n"))
    jobs = [
        ludograph_job(f"hex openings --size {bench.pick('7', '5')}"),
        ludograph_job("hex solve d4.txt"),
        ludograph_job("hex solve d4.txt", threads=2),
    ]
    bench.save("hex/boards.csv", bench.race(jobs, 3))


def graphs_kayles(bench: Bench) -> None:
    small = bench.pick("queen:10 grid:3x18", "queen:6 grid:3x6").split()
    large = bench.pick("queen:12 petersen:31", "queen:8 petersen:11").split()
    jobs = [
        ludograph_job(f"kayles solve --family {graph}{option}")
        for graph in small
        for option in ("", " --algorithm plain")
    ]
    jobs += [
        ludograph_job(f"kayles solve --family {graph}", threads=n)
        for graph in large
        for n in (1, 2)
    ]
    bench.save("graphs/kayles.csv", bench.race(jobs, 3))


def graphs_dimacs(bench: Bench) -> None:
    options = f"--timeout {bench.pick('10', '0.1')} --threads 1 --timings"
    rows = bench.rows(f"ludograph color solve corpora/graphs/dimacs {options}")
    bench.save("graphs/dimacs.csv", columns(rows, "id vertices status lower upper nodes seconds"))


def graphs_geng(bench: Bench) -> None:
    bench.need("geng")
    count = int(bench.run(f"geng -q {bench.pick('10', '7')} | tee all.g6 | wc -l"))
    pipe = f"cat all.g6 | {PEAK}"
    jobs = [ludograph_job(f"{family} solve", count, prefix=pipe) for family in ("kayles", "color")]
    bench.save("graphs/geng.csv", bench.race(jobs, 3))


def openings(bench: Bench) -> None:
    command = f"ludograph hex openings --size {bench.pick('8', '5')} --timings --threads 2"
    bench.save("hex/openings-8x8.csv", bench.rows(command))


def kayles_series(bench: Bench, graphs: list[str], seconds: int) -> list[Row]:
    """Goes on until a graph takes too long. Two other algorithms follow as far as they can."""

    def solved(graph: str, algorithm: str) -> Row | None:
        options = f"--algorithm {algorithm} --threads 1 --memory 4096"
        limit = bench.pick(str(seconds), "0.005")
        (row,) = bench.rows(f"ludograph kayles solve --family {graph} {options} --timeout {limit}")
        return row if row["status"] == "solved" else None

    rows, checkers = [], ["plain", "heap"]
    for graph in graphs:
        if not (row := solved(graph, "auto")):
            break
        checks = {name: check for name in checkers if (check := solved(graph, name))}
        if any(check["grundy"] != row["grundy"] for check in checks.values()):
            raise RuntimeError(f"the algorithms disagree on {graph}")
        checkers = list(checks)
        rows.append(row | {"confirmed_by": " ".join(checkers)})
    return columns(rows, "id vertices grundy move confirmed_by")


def kayles_tables(bench: Bench) -> None:
    petersen = [f"petersen:{n}" for n in range(5, 65)]
    bench.save("graphs/petersen.csv", kayles_series(bench, petersen, 12))
    for piece in ("king", "knight"):
        rows = []
        for height in range(2, 11):
            boards = [f"{piece}:{height}x{width}" for width in range(height, 41)]
            rows += kayles_series(bench, boards, 1)
        bench.save(f"graphs/{piece}.csv", rows)


Part = Callable[[Bench], None]

USUAL: dict[str, Part] = {
    "solve/tdoku": solve_tdoku,
    "solve/tdoku-avx2": partial(
        solve, command="tdoku-avx2 {input}", repeats=3, simd=" --simd avx2"
    ),
    "solve/schoku": partial(solve, command="schoku -t1 -rM {input} {output}", repeats=3),
    "solve/sudoku-crate": partial(solve, command="sudoku-crate {input}", repeats=3),
    "solve/to-file": solve_to_file,
    "solve/threads": solve_threads,
    "solve/streams": solve_streams,
    "generate/minimal": generate_minimal,
    "generate/kinds": generate_kinds,
    "rate": rate,
    "datasets": datasets,
    "clusters": clusters,
    "hex/benzene": hex_benzene,
    "hex/boards": hex_boards,
    "graphs/kayles": graphs_kayles,
    "graphs/dimacs": graphs_dimacs,
    "graphs/geng": graphs_geng,
    "algorithms/sudoku": algorithms_sudoku,
    "algorithms/cover": algorithms_cover,
    "algorithms/games": algorithms_games,
}
ON_REQUEST: dict[str, Part] = {
    "long/openings": openings,
    "long/kayles-tables": kayles_tables,
    # To be run on another kind of processor than `solve/tdoku`.
    "second/tdoku": partial(beside_tdoku, suffix="-second"),
}
PEERS = ["tdoku", "tdoku-avx2", "schoku", "sudoku-crate", "sudoku-gen", "dlx1", "mohex", "geng"]
