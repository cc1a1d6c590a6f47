use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ludograph_base::Random;
use ludograph_base::bits::Processor;

use super::bits::{BitMatrix, Bitcover};
use super::*;

fn options(algorithm: Algorithm, limit: Option<u64>) -> Options {
    Options { algorithm: Some(algorithm), limit }
}

/// Runs a search and keeps its solutions.
fn collect(search: impl FnOnce(Sink) -> Count) -> (Count, Vec<Vec<u32>>) {
    let mut found = Vec::new();
    let count = search(&mut |taken| {
        found.push(taken.to_vec());
        ControlFlow::Continue(())
    });
    (count, found)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn random_problem(random: &mut Random, primary: usize, options: usize, length: usize) -> Problem {
    let mut problem = Problem::new(primary, 1 + random.below(4)).unwrap();
    let mut items: Vec<usize> = (0..problem.items()).collect();
    for _ in 0..options {
        random.shuffle(&mut items);
        problem.add_option(&items[..(length + random.below(3)).min(items.len())]).unwrap();
    }
    problem
}

/// The same options, with most secondary items coloured and, if asked, with multiplicities.
fn decorated(plain: &Problem, multiplicities: bool, random: &mut Random) -> Problem {
    let mut problem = Problem::new(plain.primary(), plain.items() - plain.primary()).unwrap();
    for item in (0..plain.primary()).filter(|_| multiplicities) {
        let least = random.below(3) as u32;
        problem.set_multiplicity(item, least..=least.max(1) + random.below(2) as u32).unwrap();
    }
    for option in 0..plain.options() {
        let color = |&item: &u32| {
            let color = [None, Some("A"), Some("A"), Some("B")][random.below(4)];
            (item as usize, color.filter(|_| item as usize >= plain.primary()))
        };
        problem
            .add_colored_option(&Vec::from_iter(plain.option(option).iter().map(color)))
            .unwrap();
    }
    problem
}

pub(crate) fn queens(n: usize) -> Problem {
    let mut problem = Problem::new(2 * n, 4 * n).unwrap();
    for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        problem.add_option(&[row, n + column, 2 * n + row + column, 5 * n + row - column]).unwrap();
    }
    problem
}

/// Tries every subset of the options.
fn by_definition(problem: &Problem) -> Vec<Vec<usize>> {
    let subset = |bits: u32| (0..problem.options()).filter(|i| bits >> i & 1 == 1).collect();
    let solves = |chosen: &Vec<usize>| {
        let mut entries = vec![Vec::new(); problem.items()];
        for &entry in chosen.iter().flat_map(|&i| problem.option(i)) {
            entries[problem.item_of(entry) as usize].push(entry);
        }
        let satisfied = |(item, entries): (usize, &Vec<u32>)| match item < problem.primary() {
            true => problem.multiplicity(item).contains(&(entries.len() as u32)),
            false => entries.windows(2).all(|pair| pair[0] == pair[1] && pair[0] != item as u32),
        };
        let useful = |&i: &usize| problem.option(i).iter().any(|&i| i < problem.primary() as u32);
        entries.iter().enumerate().all(satisfied) && chosen.iter().all(useful)
    };
    let mut all: Vec<_> = (0..1 << problem.options()).map(subset).filter(solves).collect();
    all.sort();
    all
}

#[test]
fn both_algorithms_find_what_the_definition_says() {
    let mut random = Random::new(1);
    let mut total = 0;
    for round in 0..900 {
        let mut problem = random_problem(&mut random, round % 7, round % 12, 1);
        if round >= 300 {
            problem = decorated(&problem, round >= 600, &mut random);
        }
        let expected = by_definition(&problem);
        total += expected.len();
        for &algorithm in Algorithm::ALL {
            let mut found = Vec::new();
            let count =
                list(&problem, &options(algorithm, None), &Budget::unlimited(), |solution| {
                    found.push(solution.to_vec());
                    ControlFlow::Continue(())
                });
            found.sort();
            assert_eq!(found, expected, "{algorithm:?} on {problem:?}");
            assert_eq!(count.unwrap().solutions, expected.len() as u64);
        }
    }
    assert!(total > 1000);
}

/// The problems are wide enough to be renumbered, some of them twice.
#[test]
fn every_kernel_and_any_splitting_visit_the_tree_of_dancing_links() {
    let mut random = Random::new(2);
    let mut total = 0;
    for (size, length) in [(63, 2), (64, 2), (65, 3), (128, 3), (400, 5), (1280, 6), (2500, 7)] {
        let problem = random_problem(&mut random, 22, size, length);
        let whole = options(Algorithm::Dlx, None);
        let expected = on_threads(1, || {
            collect(|sink| solve(&problem, &whole, &Budget::unlimited(), Some(sink)).unwrap())
        });
        total += expected.1.len();
        let matrix = BitMatrix::new(&problem).unwrap();
        for quota in [40, u64::MAX] {
            let search = Backtracker { limit: u64::MAX, quota, budget: Budget::unlimited() };
            for processor in Processor::available() {
                let bits = || Bitcover::on(&matrix, processor);
                assert_eq!(collect(|sink| parallel::in_rounds(bits, search, Some(sink))), expected);
            }
            assert_eq!(parallel::in_rounds(|| Links::new(&problem), search, None), expected.0);
        }
    }
    assert!(total > 100);
}

#[test]
fn colours_and_multiplicities_give_one_tree_however_it_is_searched() {
    let mut random = Random::new(3);
    for (primary, size, length, multiplicities) in
        [(12, 130, 3, false), (16, 1300, 6, false), (7, 30, 2, true), (9, 70, 5, true)]
    {
        let plain = random_problem(&mut random, primary, size, length);
        let problem = decorated(&plain, multiplicities, &mut random);
        let search = Backtracker { limit: u64::MAX, quota: 40, budget: Budget::unlimited() };
        let links = || WithMultiplicities::new(&problem, LiveLinks::new(&problem));
        let expected = collect(|sink| parallel::in_rounds(links, search, Some(sink)));
        assert!(expected.0.nodes > 200 && expected.0.solutions > 0, "{:?}", expected.0);
        for &algorithm in Algorithm::ALL {
            let whole = options(algorithm, None);
            let found =
                collect(|sink| solve(&problem, &whole, &search.budget, Some(sink)).unwrap());
            assert_eq!(found, expected, "{algorithm}");
        }
    }
}

#[test]
fn colours_and_multiplicities_are_read_and_written() {
    let text = "A 2|B 0:3|C | x y\nA B x:red\nB x:red y\nB x:blue\nC y:1\nC x:red\n";
    let (problem, mut written) = (text.parse::<Problem>().unwrap(), String::new());
    problem.write(&mut written);
    assert_eq!(written, text.replace("2|", "2:2|"));
    assert_eq!(by_definition(&problem), [vec![0, 1], vec![0, 1, 4]]);
}

#[test]
fn a_limit_gives_the_first_solutions_on_any_threads() {
    let problem = queens(11);
    let run = |threads, options: Options| {
        on_threads(threads, || {
            collect(|sink| solve(&problem, &options, &Budget::unlimited(), Some(sink)).unwrap())
        })
    };
    let (whole, all) = run(1, Options::default());
    assert_eq!((whole.status, whole.solutions), (Status::Exact, 2680));
    for (&algorithm, threads) in Algorithm::ALL.iter().flat_map(|a| [(a, 1), (a, 3)]) {
        for limit in [0, 1, 2000, 2680, 2681] {
            let options = options(algorithm, Some(limit));
            let counted =
                on_threads(threads, || count(&problem, &options, &Budget::unlimited()).unwrap());
            let (listed, found) = run(threads, options);
            let status = if limit > 2680 { Status::Exact } else { Status::AtLeast };
            assert_eq!((counted.status, counted.solutions), (status, limit.min(2680)));
            assert_eq!((listed.status, listed.solutions), (status, limit.min(2680)));
            assert_eq!(found, all[..limit.min(2680) as usize]);
        }
    }
}

#[test]
fn a_large_problem_heeds_its_budget_at_every_node() {
    let mut problem = Problem::new(1, 1 << 21).unwrap();
    (0..200).for_each(|_| problem.add_option(&[0]).unwrap());
    for &algorithm in Algorithm::ALL {
        let cancelled = AtomicBool::new(false);
        let stop = |_: &[usize]| {
            cancelled.store(true, Relaxed);
            ControlFlow::Continue(())
        };
        let budget = Budget::unlimited().or_until(&cancelled);
        let count =
            on_threads(1, || list(&problem, &options(algorithm, None), &budget, stop).unwrap());
        assert_eq!((count.status, count.solutions), (Status::OutOfBudget, 1));
    }
}

#[test]
fn a_spent_budget_is_no_answer() {
    for threads in [1, 2] {
        let budget = Budget::within(Duration::from_millis(5));
        let count =
            on_threads(threads, || count(&queens(30), &Options::default(), &budget).unwrap());
        assert_eq!(count.status, Status::OutOfBudget);
    }
}

#[test]
fn a_long_sparse_problem_goes_to_links_and_needs_no_deep_stack() {
    let mut problem = Problem::new(50_000, 0).unwrap();
    (0..50_000).for_each(|item| problem.add_option(&[item]).unwrap());
    assert_eq!(Algorithm::fastest(&problem), Algorithm::Dlx);
    assert_eq!(Algorithm::fastest(&queens(13)), Algorithm::Bitcover);
    let refusal =
        count(&problem, &options(Algorithm::Bitcover, None), &Budget::unlimited()).unwrap_err();
    assert!(refusal.to_string().ends_with("use dlx"));

    let mut links = Links::default();
    links.load(&problem, Scan::UntilForced);
    let search = Backtracker { limit: 2, quota: u64::MAX, budget: Budget::unlimited() };
    assert_eq!(search.run(&mut links, &Task::default(), None).solutions, 1);
}

#[test]
fn text_is_read_however_it_was_saved() {
    let text = "| comment\n\nA  B\tC | x\nA B\n  | another\nC x\nx A\nB C";
    let problem: Problem = text.parse().unwrap();
    assert_eq!((problem.primary(), problem.items(), problem.options()), (3, 4, 4));
    assert_eq!((problem.option_text(2).unwrap().as_str(), problem.option_text(4)), ("x A", None));
    let mut written = String::new();
    problem.write(&mut written);
    for saved in
        [written, text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")]
    {
        assert_eq!(saved.parse(), Ok(problem.clone()));
    }
}

#[test]
fn faults_in_text_name_line_and_cause() {
    for (text, message) in [
        ("| nothing\n", "no items"),
        ("A B A\n", "line 1: item \"A\" is listed twice"),
        ("A | B | C\n", "line 1: `|` twice"),
        ("A B|C\n", "line 1: item \"B|C\": a name holds neither"),
        ("A 2|\n", "line 1: item \"2|\": a name holds neither"),
        ("A 3:2|B\n", "line 1: item B has the multiplicity 3:2"),
        ("0|A\n", "line 1: item A has the multiplicity 0:0"),
        ("A | 2|x\n", "line 1: item x is not primary"),
        ("A B\r\n\r\nA C\r\n", "line 3: item \"C\" is not in the list"),
        ("A | x\nA:red x\n", "line 2: item A is primary"),
        ("A | x\nA x:\n", "line 2: the colour \"\" is not one word"),
        ("A | x\nA x:a x:b\n", "line 2: item x twice"),
        ("A B\nB A B\n", "line 2: item B twice in one option"),
    ] {
        let error = text.parse::<Problem>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
