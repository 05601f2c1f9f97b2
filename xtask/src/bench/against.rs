//! This tree's command against another build of it, such as the last release.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::many::{write_families, write_random};
use super::tables::{duration, ratio, show};
use super::timing::build_llna;
use crate::programs::output;
use crate::sets::{TOPOLOGY_SETS, location, splits};

/// The two programs take turns so often, and each counts with its best time.
const TURNS: usize = 3;

pub fn run(other: &Path, datasets: &Path, scratch: &Path) -> Result<()> {
    let programs = [other.canonicalize()?, build_llna("")?];
    let run = |side: usize, line: &[OsString]| {
        // Each program reads the model that it wrote.
        let mut command = Command::new(&programs[side]);
        let folder = scratch.join(side.to_string());
        std::fs::create_dir_all(&folder)?;
        anyhow::Ok(output(command.current_dir(folder).args(line).args(["--threads", "1"]))?.1)
    };
    let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
    write_random(&scratch.join("random"), 1000)?;
    write_families(&scratch.join("known"), 10_000, 10, 2, 0)?;
    write_families(&scratch.join("new"), 10_000, 10, 2, 1)?;
    (0..2).try_for_each(|side| run(side, &words("train ../known -o model")).map(drop))?;

    let (mut given, mut drawn) = (Vec::new(), Vec::new());
    for (name, _) in TOPOLOGY_SETS {
        if let Some((path, splits)) = location(datasets, name).zip(splits(datasets, name)) {
            let line = [words("evaluate --ignore-node-labels"), vec![path.canonicalize()?.into()]]
                .concat();
            given.push(
                [line.clone(), vec!["--splits".into(), splits.canonicalize()?.into()]].concat(),
            );
            drawn.push(line);
        }
    }
    let jobs = [
        (format!("`evaluate` on {} TU sets, with their splits", given.len()), given),
        ("The same in 10 × 10 folds".into(), drawn),
        (
            "`features` of 1,000 random networks of 1,000 nodes".into(),
            vec![words("features ../random -o out.npz")],
        ),
        ("`train` on 10,000 small networks".into(), vec![words("train ../known -o model")]),
        ("`predict` for as many".into(), vec![words("predict model ../new")]),
    ];
    let mut rows = Vec::new();
    for (job, lines) in jobs.into_iter().filter(|job| !job.1.is_empty()) {
        let mut best = [f64::MAX; 2];
        for side in (0..2 * TURNS).map(|turn| turn % 2) {
            best[side] =
                best[side].min(lines.iter().map(|line| run(side, line)).sum::<Result<_>>()?);
        }
        rows.push(vec![job, duration(best[0]), duration(best[1]), ratio(best[0], best[1])]);
    }
    let version = output(Command::new(&programs[0]).arg("--version"))?.0;
    show("Whole commands", &["Job", version.trim(), "This tree", "Ratio"], &rows)
}
