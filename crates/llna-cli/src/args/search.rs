//! Options for searching rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llna::Rule;
use llna::search::{Candidates, Device, SearchOptions};

use crate::Terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Rule search")]
pub struct SearchArgs {
    /// The networks selected from each class [default: half, up to 30, of which 10 meet every rule]
    #[arg(long, value_name = "N")]
    per_class: Option<usize>,
    /// Try only the rules in this file, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    rules: Option<PathBuf>,
    /// Try only this many rules, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// cpu or gpu, which give the same ranking
    #[arg(long, default_value = "cpu")]
    device: Device,
    /// The folder for checkpoints and shards [default: llna in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "LLNA_CHECKPOINTS")]
    checkpoints: Option<PathBuf>,
}

impl SearchArgs {
    pub fn options(&self) -> Result<SearchOptions> {
        let candidates = match (&self.rules, self.sample) {
            (Some(path), _) => Candidates::List(read_rules(path)?),
            (_, Some(count)) => Candidates::Sample(count),
            _ => Candidates::All,
        };
        let (per_class, device) = (self.per_class, self.device);
        Ok(SearchOptions { candidates, per_class, device, ..SearchOptions::default() })
    }

    pub fn terminal(&self) -> Terminal {
        Terminal::new(self.checkpoints.clone().or_else(|| Some(dirs::cache_dir()?.join("llna"))))
    }

    /// The files that these options name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.rules.as_deref().into_iter()
    }
}

fn read_rules(path: &Path) -> Result<Vec<Rule>> {
    let mut lines = netio::read_list(path)?;
    // A spreadsheet's column has a heading.
    lines.retain(|(_, text)| !["rule", "rules"].contains(&text.to_lowercase().as_str()));
    ensure!(!lines.is_empty(), "{}: the file lists no rules", path.display());
    let parse = |(line, text): &(usize, String)| {
        text.parse().with_context(|| format!("{}, line {line}", path.display()))
    };
    lines.iter().map(parse).collect()
}
