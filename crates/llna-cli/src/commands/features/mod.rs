//! `llna features`.

mod scales;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llna::files::{Corpus, for_each_network, read_like};
use llna::{FeatureSpace, Host, Method, Networks, Options};
use netio::{Dataset, FeatureWriter, Network};
use serde_json::json;

use crate::Terminal;
use crate::args::{DatasetArgs, INPUT, MethodArgs};
use crate::output::{check_writable, print, print_json, spare_inputs};
use scales::Template;

/// The numbers that wait to be turned into text together.
const PENDING_VALUES: usize = 1 << 19;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// The table to write: .csv, .tsv or .npz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start from the states in this file, a line of `node state` each, instead of random ones
    #[arg(long, value_name = "FILE", conflicts_with = "starts")]
    init: Option<PathBuf>,
    /// Give the columns of this table or model, on its scales, and read the networks alike
    #[arg(long, value_name = "TABLE|MODEL", conflicts_with = "init")]
    like: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args) -> Result<()> {
    write_table(args).or_else(|error| match error.downcast_ref() {
        // The table went to a reader that has left, as `head` does.
        Some(netio::Error::Io { error, .. }) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

fn write_table(args: Args) -> Result<()> {
    let (options, terminal) = (args.options()?, Terminal::default());
    let mut read = args.reading.read.options()?;
    let (template, earlier) = match &args.like {
        Some(path) => Template::like(path, options)?,
        None => (Template::new(options)?, None),
    };
    if let Some(earlier) = earlier {
        read = read_like(&earlier, &read, &terminal);
    }
    let dataset = Dataset::open(&args.inputs, &args.reading.options(read.clone()))?;
    let own = args.init.iter().chain(&args.like).map(PathBuf::as_path);
    spare_inputs(&args.output, Some(&dataset), args.reading.files().chain(own))?;
    if args.output.is_file() {
        // A table must not be replaced if its scales then cannot be.
        check_writable(&scales::path_of(&args.output))?;
    }
    check_writable(&args.output)?;
    let (space, rows) = match template {
        Template::Ready(space) => {
            let rows = args.stream(&space, &dataset, &terminal)?;
            (*space, rows)
        }
        template => {
            let corpus = Corpus::read(dataset, &terminal)?;
            let space = template.fit(&corpus, &terminal)?;
            write_corpus(&args.output, &space, &corpus, &terminal)?;
            (space, corpus.count())
        }
    };

    let is_file = args.output.is_file() && !args.output.starts_with("/dev");
    let has_scales = is_file && scales::save(&args.output, &space, &read)?;
    let scales = has_scales.then(|| scales::path_of(&args.output).to_string_lossy().into_owned());
    super::note_node_labels(&terminal, space.descriptors(), &args.reading.read);
    terminal.clear();
    let (file, columns, method) = (args.output.to_string_lossy(), space.width(), space.title());
    if args.json {
        print_json(&json!({
            "file": file, "networks": rows, "columns": columns, "method": method, "scales": scales,
        }))
    } else if is_file {
        let networks = super::networks(rows);
        let scales = scales.map(|path| format!(", and their scales to {path}")).unwrap_or_default();
        print(format_args!("Wrote {columns} features ({method}) of {networks} to {file}{scales}"))
    } else {
        // The table itself may be going to stdout.
        Ok(())
    }
}

impl Args {
    fn options(&self) -> Result<Options> {
        let mut options = self.method.options();
        ensure!(
            !options.searches_rule(),
            "--rule auto is for evaluate and train; see `llna search`"
        );
        if self.init.is_some() && !options.method()?.has_rule() {
            ensure!(options.methods.is_empty(), "--init is for the methods dtep, bp and llna");
            options.methods = vec![Method::Dtep];
        }
        Ok(options)
    }

    /// Describes each network as it is read, and gives their number.
    fn stream(&self, space: &FeatureSpace, dataset: &Dataset, host: &dyn Host) -> Result<usize> {
        let mut writer = FeatureWriter::create(&self.output, &space.column_names())?;
        let describe = |network: Network| {
            let start = self.init.as_ref().map(|path| netio::read_start(path, &network));
            space.row(&network.graph, start.transpose()?.as_deref()).context(network.name)
        };
        let (mut pending, mut rows) = (Vec::new(), 0);
        for_each_network(dataset, host, describe, |index, row| {
            rows += 1;
            pending.push((dataset.name(index), dataset.class(index), row));
            if pending.len() * space.width() >= PENDING_VALUES {
                writer.write_rows(&std::mem::take(&mut pending))?;
            }
            Ok(())
        })?;
        writer.write_rows(&pending)?;
        writer.finish()?;
        Ok(rows)
    }
}

fn write_corpus(path: &Path, space: &FeatureSpace, corpus: &Corpus, host: &dyn Host) -> Result<()> {
    let mut writer = FeatureWriter::create(path, &space.column_names())?;
    host.begin("Describing networks", corpus.count());
    let (dataset, indices, width) = (corpus.dataset(), corpus.indices(), space.width().max(1));
    let size = (PENDING_VALUES / width).max(4 * rayon::current_num_threads());
    for (first, batch) in (0..).step_by(size).zip(indices.chunks(size)) {
        let values =
            space.rows(corpus, first..first + batch.len(), host)?.into_raw_vec_and_offset().0;
        let row = |(&index, values)| (dataset.name(index), dataset.class(index), values);
        writer.write_rows(&Vec::from_iter(batch.iter().zip(values.chunks(width)).map(row)))?;
    }
    Ok(writer.finish()?)
}
