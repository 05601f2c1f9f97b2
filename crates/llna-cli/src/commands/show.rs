//! `llna show`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use llna::{Host, Options, Rule, RuleChoice};
use llna_plot::{patterns_png, patterns_svg};

use crate::Terminal;
use crate::args::{ReadArgs, RunArgs};
use crate::output::{print, spare_inputs};
use crate::pictures::patterns;

#[derive(clap::Args)]
pub struct Args {
    /// A graph file
    graph: PathBuf,
    /// The picture to write, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start from the states in this file, a line of `node state` each, instead of random ones
    #[arg(long, value_name = "FILE")]
    init: Option<PathBuf>,
    /// The rule
    #[arg(long, default_value_t = Options::DEFAULT_RULE, help_heading = "Method")]
    rule: Rule,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    reading: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let options = Options { rule: Some(RuleChoice::Fixed(args.rule)), ..args.run.options() };
    let evolution = options.evolution()?;
    let inputs = args.reading.files().chain(args.init.as_deref()).chain([args.graph.as_path()]);
    spare_inputs(&args.output, None, inputs)?;
    let extension = args.output.extension().map(|extension| extension.to_ascii_lowercase());
    let as_svg = extension.as_ref().is_some_and(|extension| extension == "svg");
    ensure!(
        as_svg || extension.is_none_or(|extension| extension == "png"),
        "{}: pictures are written as PNG or SVG, so end the name in .png or .svg",
        args.output.display()
    );
    let network = netio::read_graph(&args.graph, &args.reading.options()?)?;
    let terminal = Terminal::default();
    network.notes.messages().iter().for_each(|note| terminal.advise(note));
    let start = args.init.map(|path| netio::read_start(path, &network)).transpose()?;
    let patterns = patterns(&network.graph, &evolution, start)?;
    let title = format!("{}, {}", network.name, args.rule);
    let rows = [(title, &patterns)];
    let file = if as_svg { patterns_svg(&rows)?.into_bytes() } else { patterns_png(&rows)? };
    netio::write_atomically(&args.output, file)?;
    print(format_args!("Wrote {}", args.output.display()))
}
