//! Where the tasks run.

use std::path::{Path, PathBuf};

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The processor, and the kernels' path on it.
pub fn hardware() -> String {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let brand = system.cpus().first().map_or("unknown CPU", |cpu| cpu.brand().trim());
    format!("{brand}, {} cores, {} path", system.cpus().len(), llna_core::CpuPath::best().name())
}
