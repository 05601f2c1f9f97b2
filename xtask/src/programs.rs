//! Running other programs.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Runs a program to its end, and gives its stdout and the seconds that it took.
pub fn output(command: &mut Command) -> Result<(String, f64)> {
    let (began, program) = (Instant::now(), command.get_program().display().to_string());
    let output = command.output().with_context(|| program.clone())?;
    ensure!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok((String::from_utf8(output.stdout)?, began.elapsed().as_secs_f64()))
}

/// Runs one job of a `script` in xtask/ on one thread, and gives its stdout.
pub fn python_job(
    python: &Path,
    script: &str,
    job: &str,
    arguments: &[&dyn AsRef<OsStr>],
) -> Result<String> {
    let mut command = Command::new(python);
    command.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
    command.arg(crate::machine::in_repository("xtask").join(script)).arg(job).args(arguments);
    Ok(output(&mut command)?.0)
}
