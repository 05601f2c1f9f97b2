use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use llna::search::{Candidates, Device, Part, Search, SearchOptions, Shard};
use llna::study::Protocol;
use llna::{Classes, Error, Folds, Graph, Host, Model, Options, RuleChoice};
use llna_eval::Target;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{dataset, evaluate, evaluation, on_threads};

fn options(rules: usize) -> Options {
    let search = SearchOptions {
        candidates: Candidates::Sample(rules),
        shortlist: 12,
        ..Default::default()
    };
    Options {
        rule: Some(RuleChoice::Auto),
        steps: Some(40),
        transient: Some(5),
        search,
        ..Default::default()
    }
}

fn small_search(options: &Options) -> Search {
    let (graphs, classes) = dataset(&["er", "ws", "ba"], 6, 40, 0);
    Search::new(&graphs, &classes, None, options).unwrap()
}

fn shards(search: &Search, count: usize) -> Vec<Shard> {
    let scan = |number| search.scan(Part::new(number, count).unwrap(), &()).unwrap();
    (1..=count).map(|number| Shard::from_bytes(&scan(number).to_bytes()).unwrap()).collect()
}

#[test]
fn the_winner_beats_the_median_on_other_networks() {
    let (graphs, classes) = dataset(&["er", "ws", "geo"], 40, 60, 0);
    let search = Search::new(&graphs, &classes, None, &options(2000)).unwrap();
    let ranking = search.run(&()).unwrap();
    assert!(ranking.rules().is_sorted_by(|a, b| a.score >= b.score));
    let outside = |rule| search.evaluate_outside(rule, &graphs, &classes, &()).unwrap().unwrap();
    let (best, median) = (outside(ranking.best()), outside(ranking.median()));
    assert_eq!(best.samples.len() + search.selection().len(), graphs.len());
    assert!(best.accuracy > median.accuracy, "{} {}", best.accuracy, median.accuracy);
}

#[test]
fn shards_and_threads_do_not_change_the_ranking() {
    let search = small_search(&options(1700));
    let whole = on_threads(1, || search.run(&()).unwrap());
    for count in [3, 7] {
        let mut parts = on_threads(3, || shards(&search, count));
        parts.reverse();
        assert_eq!(search.rank(&parts, &()).unwrap(), whole);
    }
}

#[test]
fn missing_and_mismatched_shards_are_errors() {
    let search = small_search(&options(1700));
    let refusal = |shards: &[Shard]| search.rank(shards, &()).unwrap_err().to_string();
    let (thirds, halves) = (shards(&search, 3), shards(&search, 2));
    assert_eq!(refusal(&thirds[1..2]), "of 3 shards, these are missing: 1, 3");
    assert!(refusal(&[thirds, halves].concat()).contains("different splits"));
    for other in
        [Options { seed: 1, ..options(1700) }, Options { steps: Some(41), ..options(1700) }]
    {
        assert!(refusal(&shards(&small_search(&other), 1)).contains("another search"));
    }
}

/// Never regenerate this file: users have such shards.
#[test]
fn a_shard_of_format_1_still_merges() {
    let stored = Shard::from_bytes(include_bytes!("fixtures/search-1.shard")).unwrap();
    let ring = |n: u32, hop: u32| {
        Graph::from_edges(n as usize, (0..n).flat_map(|v| [(v, (v + 1) % n), (v, v / hop)]))
    };
    let graphs: Vec<_> =
        [(20, 2), (23, 2), (21, 5), (24, 5)].map(|(n, hop)| ring(n, hop).unwrap()).into();
    let search =
        Search::new(&graphs, &Classes::new(&["a", "a", "b", "b"]).unwrap(), None, &options(40))
            .unwrap();
    assert_eq!(search.rank(&[stored], &()).unwrap(), search.run(&()).unwrap());
}

/// Keeps checkpoints, and cancels once its patience is used up.
#[derive(Default)]
struct Interrupter {
    patience: AtomicUsize,
    checkpoints: Mutex<HashMap<String, Vec<u8>>>,
    notes: Mutex<Vec<String>>,
}

impl Host for Interrupter {
    fn advance(&self, units: usize) -> ControlFlow<()> {
        let left = self.patience.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(units));
        left.map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    }

    fn note(&self, text: &str) {
        self.notes.lock().unwrap().push(text.into());
    }

    fn load_checkpoint(&self, name: &str) -> Option<Vec<u8>> {
        self.checkpoints.lock().unwrap().get(name).cloned()
    }

    fn save_checkpoint(&self, name: &str, bytes: Option<&[u8]>) {
        let mut checkpoints = self.checkpoints.lock().unwrap();
        match bytes {
            Some(bytes) => checkpoints.insert(name.into(), bytes.into()),
            None => checkpoints.remove(name),
        };
    }
}

#[test]
fn an_interrupted_search_resumes() {
    let search = small_search(&options(5000));
    let host =
        Interrupter { patience: (9 * search.selection().len()).into(), ..Default::default() };
    assert!(matches!(on_threads(1, || search.run(&host)), Err(Error::Cancelled)));
    let saved = host.load_checkpoint(&search.shard_name(Part::WHOLE)).unwrap();
    let unfinished = search.rank(&[Shard::from_bytes(&saved).unwrap()], &()).unwrap_err();
    assert!(unfinished.to_string().contains("unfinished, with 4096 of its 5000"));

    // Enough for the last two blocks and the ranking, not for starting again.
    host.patience.store(2 * search.selection().len() + 12, Relaxed);
    assert_eq!(search.run(&host).unwrap(), search.run(&()).unwrap());
    assert_eq!(*host.notes.lock().unwrap(), ["resuming after 4096 of 5000 rules"]);
    assert!(host.checkpoints.lock().unwrap().is_empty());
}

fn folds(classes: &Classes, options: &Options) -> Folds {
    let protocol = Protocol { folds: 6, repeats: 2, ..Protocol::default() };
    protocol.draw(&Target::classes(classes.indices()), None, options).unwrap()
}

#[test]
fn with_shuffled_labels_a_searched_rule_scores_at_chance() {
    let (graphs, _) = dataset(&["er", "ws"], 12, 40, 0);
    let (mut labels, mut rng) = (["a", "b"].repeat(12), Xoshiro256PlusPlus::seed_from_u64(0));
    let mut options = options(512);
    options.search.per_class = Some(12);
    let (mut fair, mut chosen_on_all) = (0.0, 0.0);
    for _ in 0..20 {
        labels.shuffle(&mut rng);
        let classes = Classes::new(&labels).unwrap();
        let folds = folds(&classes, &options);
        let accuracy = |options: &Options| {
            evaluation(&evaluate(&graphs, &classes, &folds, options, &()).unwrap(), 0).accuracy
        };
        fair += accuracy(&options) / 20.0;
        let model = Model::train(&graphs, &classes, &options, &()).unwrap();
        let rule =
            model.descriptor().evolution().map(|evolution| RuleChoice::Fixed(evolution.rule));
        chosen_on_all += accuracy(&Options { rule, ..options.clone() }) / 20.0;
    }
    // The second figure shows that a leak would be seen.
    assert!((0.44..0.56).contains(&fair) && chosen_on_all > 0.56, "{fair} {chosen_on_all}");
}

#[test]
fn no_tested_network_influences_its_rule() {
    let (mut graphs, classes) = dataset(&["er", "ws"], 12, 40, 0);
    let options = options(512);
    let folds = folds(&classes, &options);
    let rules = |graphs: &Vec<Graph>| {
        let study = evaluate(graphs, &classes, &folds, &options, &()).unwrap();
        assert!(evaluation(&study, 0).samples.iter().all(|sample| sample.tests == 2));
        study.methods[0].rules.clone()
    };
    let before = rules(&graphs);
    let (others, _) = dataset(&["ba", "geo"], 12, 40, 1);
    for repeat in folds.tests().chunks(6) {
        repeat[..3].concat().into_iter().for_each(|tested| graphs[tested] = others[tested].clone());
    }
    let after = rules(&graphs);
    assert!(after[0] == before[0] && after[1] != before[1], "{before:?} {after:?}");
}

#[test]
fn a_gpu_gives_the_same_ranking() {
    let mut on_gpu = options(1100);
    on_gpu.search.device = Device::Gpu;
    match small_search(&on_gpu).run(&()) {
        Err(Error::Gpu(cause)) if !cfg!(feature = "gpu") => {
            assert!(cause.contains("--features gpu"))
        }
        Err(Error::Gpu(cause)) if std::env::var_os("LLNA_REQUIRE_GPU").is_none() => {
            // Written directly, as the test harness hides what `eprintln!` prints.
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("skipped: {cause}\n").as_bytes(),
            )
            .unwrap();
        }
        outcome => assert_eq!(outcome.unwrap(), small_search(&options(1100)).run(&()).unwrap()),
    }
}
