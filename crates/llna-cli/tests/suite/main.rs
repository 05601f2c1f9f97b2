//! Tests of the `llna` command, as one program so that they link once.

mod commands;
mod compare;
mod evaluate;
mod explain;
mod faults;
mod fetch;
mod predict;
mod tables;
mod targets;
mod terminal;
mod tutorial;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A random network of mean degree 4, as an edge list.
fn edges(model: &str, nodes: usize, seed: u64) -> String {
    let graph = netgen::Generator::new(model.parse().unwrap(), nodes, 4.0).unwrap().generate(seed);
    graph.edges().map(|(u, v)| format!("{u} {v}\n")).collect()
}

/// A random number from 0 to 1.
fn uniform(seed: u64, index: usize) -> f64 {
    netgen::derive_seed(seed, index as u64) as f64 / u64::MAX as f64
}

/// A scratch folder in which commands are run.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the dataset `data`: eight networks each in the classes `ba` and `ws`.
    fn with_data() -> Self {
        let shell = Self::new();
        for model in ["ba", "ws"] {
            shell.ok(&format!(
                "generate {model} --nodes 80 --mean-degree 4 --count 8 -o data/{model}"
            ));
        }
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too.
    fn listing(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llna"));
        command.current_dir(self.0.path()).env("LLNA_CHECKPOINTS", "checkpoints");
        command.args(shlex::split(line).unwrap());
        command
    }

    /// The stdout and stderr of a command that must succeed.
    fn ok(&self, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success(), "{line}: {stderr}");
        (stdout, stderr)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json")).0).unwrap()
    }

    /// Checks that a command fails with one line that has `cause`, and leaves nothing behind.
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.listing();
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{line}: {stderr}");
        assert!(stderr.lines().count() == 1 && stderr.contains(cause), "{line}: {stderr}");
        assert_eq!(self.listing(), before, "{line}");
    }
}
