#![doc = include_str!("../README.md")]

mod args;
mod commands;
mod fetch;
mod hints;
mod output;
mod pages;
mod pictures;
mod terminal;

use std::ffi::OsString;
use std::io::Write;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use commands::{
    compare, evaluate, explain, features, generate, info, predict, search, show, train,
};
use terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  llna evaluate my-networks/                   a folder with a subfolder a class
  llna evaluate ENZYMES.zip --method bank,dtep --report report.html
  llna train my-networks/ -o my.model
  llna predict my.model new.graphml";

/// Classifies whole networks with Life-like network automata.
#[derive(Parser)]
#[command(name = "llna", bin_name = "llna", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The number of threads, which never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Measure by cross-validation how well labelled networks are classified
    Evaluate(evaluate::Args),
    /// Train a model on labelled networks, and save it
    Train(train::Args),
    /// Classify networks with a saved model
    Predict(predict::Args),
    /// Show which nodes decide a saved model's answers
    Explain(explain::Args),
    /// Find which networks resemble each other, with no classes
    Compare(compare::Args),
    /// Write each network's feature vector to a table
    Features(features::Args),
    /// Find the rules that tell a dataset's classes apart best
    Search(search::Args),
    /// Show how networks are read: their nodes, edges and classes
    Info(info::Args),
    /// Draw a network's TEP, D-TEP and SD-TEP
    Show(show::Args),
    /// Generate random networks as edge lists
    Generate(generate::Args),
    /// Download one of the paper's real databases, or any of TUDataset's
    Fetch(fetch::FetchArgs),
}

/// Runs the command with `arguments`, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            return fail(error.to_string().lines().next().unwrap_or_default(), 2);
        }
        // A shell's wildcard can put any file's name among the arguments that an error repeats.
        Err(error) if error.use_stderr() && !arguments.iter().all(is_printable) => {
            return fail(error.to_string().lines().next().unwrap_or_default(), 2);
        }
        Err(error) => {
            // The reader of the help may have left.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    // Far more threads than cores spend their time looking for work.
    let most = std::thread::available_parallelism().map_or(usize::MAX, |cores| 8 * cores.get());
    let threads = cli.threads.map_or(0, |threads| most.min(threads.into()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let work = || match cli.command {
        Command::Evaluate(args) => evaluate::run(args, &arguments),
        Command::Train(args) => train::run(args),
        Command::Predict(args) => predict::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Compare(args) => compare::run(args, &arguments),
        Command::Features(args) => features::run(args),
        Command::Search(args) => search::run(args),
        Command::Info(args) => info::run(args),
        Command::Show(args) => show::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Fetch(args) => fetch::run(args),
    };
    match pool.map_err(Into::into).and_then(|pool| pool.install(work)) {
        Ok(()) => 0,
        Err(error) => fail(&format!("error: {}", hints::describe(&error)), 1),
    }
}

fn is_printable(argument: &OsString) -> bool {
    let text = argument.to_string_lossy();
    output::printable(&text) == text
}

fn fail(message: &str, status: u8) -> u8 {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", output::printable(message));
    status
}
