//! Figures 2 and 3: what single networks' patterns and histograms look like.

use anyhow::Result;
use llna::{Evolution, Graph, Options, Run};
use llna_core::{Bins, Pattern};
use llna_features::{Histogram, Scope};
use llna_plot::Patterns;
use netgen::{Generator, Model};

use super::results::Section;

const NODES: usize = 500;
const MEAN_DEGREE: f64 = 8.0;
const MODELS: [(&str, &str); 4] =
    [("er", "Random"), ("ws", "Small-world"), ("ba", "Scale-free"), ("geo", "Geographic")];

fn network(model: &str, seed: u64) -> Result<Graph> {
    Ok(Generator::new(model.parse::<Model>()?, NODES, MEAN_DEGREE)?.generate(seed))
}

fn section(title: &'static str, file: &str, evolution: &Evolution, png: Vec<u8>) -> Section {
    let (rule, (steps, transient)) = (evolution.rule, evolution.schedule.into());
    let markdown = format!(
        "Networks of {NODES} nodes and mean degree {MEAN_DEGREE}, under {rule}, from step {transient} \
         to step {}.\n\n![{title}]({file})\n",
        steps - 1
    );
    Section { title, markdown, files: vec![("png", png)] }
}

pub fn patterns(seed: u64) -> Result<Section> {
    let evolution = Options { seed, transient: Some(0), ..Options::default() }.evolution()?;
    let run = |(model, _): &(&str, _)| {
        let graph = network(model, seed)?;
        let run = Run::new(&graph, &evolution, None)?;
        Ok(run.picture(|steps, degrees, cell| Patterns::from_fn(steps, degrees, cell))?)
    };
    let patterns: Vec<_> = MODELS.iter().map(run).collect::<Result<_>>()?;
    let rows: Vec<_> = MODELS.iter().map(|(_, title)| title).zip(&patterns).collect();
    let png = llna_plot::patterns_png(&rows)?;
    Ok(section("Figure 2: TEP, D-TEP and SD-TEP of the four models", "fig2.png", &evolution, png))
}

pub fn histograms(seed: u64) -> Result<Section> {
    let evolution = Options { seed, ..Options::default() }.evolution()?;
    let patterns = [
        (Pattern::Density, "D-TEP", "Density", [0.0, 1.0]),
        (Pattern::StateDensity, "SD-TEP", "Density, negative if dead", [-1.0, 1.0]),
    ];
    let mut panels = Vec::new();
    for (model, title) in [MODELS[0], MODELS[2]] {
        let graph = network(model, seed)?;
        let census = Run::new(&graph, &evolution, None)?.census;
        for (pattern, name, x_label, range) in patterns {
            panels.extend([Bins::of::<20>(), Bins::of::<40>()].map(|bins| llna_plot::Histogram {
                title: format!("{title}: {name}, {} bins", bins.count()),
                x_label: x_label.into(),
                range,
                frequencies: Histogram { scope: Scope::Global, pattern }.of(&census, bins),
            }));
        }
    }
    let png = llna_plot::histograms_png(&panels, 4)?;
    Ok(section("Figure 3: global histograms of two networks", "fig3.png", &evolution, png))
}
