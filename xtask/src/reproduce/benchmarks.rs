//! The automaton bank on public benchmarks.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use llna::files::{Input, Request};
use llna::{Method, Options};
use ndarray::aview1;

use super::beside_peers;
use super::lab::{Lab, SEEDS};
use super::results::{Section, csv, in_percent, spread};
use crate::markdown::table;
use crate::sets::{PEERED_SETS, TOPOLOGY_SETS, location, splits};

const COLUMNS: [(&str, &str); 4] = [
    ("bank", "Bank"),
    ("bank-node-data", "Bank with node data"),
    ("omega-40-100", "Ω 40,100"),
    ("size-only", "Size only"),
];

/// The mean and the standard deviation over the seeds, for each of [`COLUMNS`] that applies.
type Figures = [Option<(f64, f64)>; 4];

pub(super) fn run(lab: &Lab<'_>, datasets: &Path) -> Result<Section> {
    let only = &lab.args.only;
    let known =
        [&TOPOLOGY_SETS.map(|(name, _)| name)[..], &PEERED_SETS.map(|set| set.name)].concat();
    for name in only {
        ensure!(known.contains(&name.as_str()), "{name:?} is not one of {}", known.join(", "));
    }
    let (mut rows, mut measured, mut remarks) = (Vec::new(), Vec::new(), String::new());
    for (name, published) in TOPOLOGY_SETS.into_iter().filter(|(name, _)| lab.args.wants(name)) {
        let Some(path) = location(datasets, name) else {
            remarks += &format!("\nNot run: {name} (`llna fetch {name}`).\n");
            rows.push(cells(name, &Figures::default(), "not run", published));
            continue;
        };
        let request = if let Some(splits) = splits(datasets, name) {
            Request { splits: Some(splits), ..Request::default() }
        } else {
            remarks += &format!(
                "\n{name} had 10 stratified folds of its own, as datasets/splits/{name}.json is absent; \
                 its figures are not comparable with the published one.\n"
            );
            Request { repeats: Some(1), ..Request::default() }
        };
        let figures = lab.timed(name, "three seeds", || measure(lab, path, &request))?;
        rows.push(cells(name, &figures, "none", published));
        measured.push((name, figures));
    }
    if measured.len() == TOPOLOGY_SETS.len() {
        let mean = |column: usize| {
            let sum: Option<f64> =
                measured.iter().map(|(_, figures)| Some(figures[column]?.0)).sum();
            sum.map(|sum| in_percent(sum / TOPOLOGY_SETS.len() as f64, 2)).unwrap_or_default()
        };
        let published = TOPOLOGY_SETS.iter().map(|(_, figure)| figure).sum::<f64>()
            / TOPOLOGY_SETS.len() as f64;
        let means = (0..COLUMNS.len()).map(mean).chain([format!("{published:.1}")]);
        rows.push(["Mean".into()].into_iter().chain(means).collect());
    }

    let titles = COLUMNS.iter().map(|(_, title)| *title);
    let header: Vec<_> = ["Dataset"].into_iter().chain(titles).chain(["*Published* LTP"]).collect();
    let markdown = format!(
        "### Topology\n\nOne configuration for all sets, on the ten test folds of Errica et al. (2020), as the mean ± \
         standard deviation of {SEEDS} seeds. Only the column that says so uses the nodes' labels and attributes. Ω has the \
         rule {}, without a search. LTP is the Local Topological Profile of Adamczyk and Czech (2023). \
         These five sets informed the bank's design, so its figures lean high.\
         \n\n{}{remarks}",
        Options::DEFAULT_RULE,
        table(&header, &rows),
    );
    let figures = measured.iter().flat_map(|(name, figures)| {
        let columns = COLUMNS.iter().zip(*figures);
        columns
            .filter_map(|((method, _), found)| found.map(|(mean, std)| (*name, *method, mean, std)))
    });
    let mut section = Section {
        title: "Public benchmarks (ours)",
        markdown,
        files: vec![("csv", csv(figures)?)],
    };
    beside_peers::append(lab, datasets, &mut section)?;
    Ok(section)
}

fn cells(name: &str, figures: &Figures, absent: &str, published: f64) -> Vec<String> {
    let cells = figures.iter().map(|figure| figure.map_or(absent.into(), spread));
    [name.into()].into_iter().chain(cells).chain([format!("{published:.1}")]).collect()
}

fn measure(lab: &Lab<'_>, path: PathBuf, request: &Request) -> Result<Figures> {
    let mut accuracies: [Vec<f64>; 4] = Default::default();
    for seed in lab.seeds() {
        let study = |method, ignore_node_labels| {
            let options =
                Options { methods: vec![method], seed, ignore_node_labels, ..Options::default() };
            Input::open(&path, &Default::default())?
                .evaluate(request, &options, &lab.terminal)
                .map(|found| found.0)
        };
        let plain = study(Method::Bank, true)?;
        accuracies[0].extend(plain.methods[0].figure("accuracy"));
        let whole = study(Method::Bank, false)?;
        if whole.methods[0].descriptors != plain.methods[0].descriptors {
            accuracies[1].extend(whole.methods[0].figure("accuracy"));
        }
        accuracies[2].extend(study(Method::Dtep, true)?.methods[0].figure("accuracy"));
        accuracies[3].extend(plain.baselines[1].figure("accuracy"));
    }
    Ok(accuracies
        .map(|by_seed| aview1(&by_seed).mean().map(|mean| (mean, aview1(&by_seed).std(0.0)))))
}
