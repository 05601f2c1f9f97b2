//! The crate's error type.

/// Why the GPU could not be opened or could not finish. Networks are numbered from 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum GpuError {
    #[error("no GPU was found: one needs a Vulkan, Metal or Direct3D 12 driver")]
    NoAdapter,
    #[error("{adapter} cannot run the kernel: {cause}")]
    Unsupported { adapter: String, cause: String },
    #[error("the GPU ran out of memory")]
    OutOfMemory,
    #[error("the GPU stopped working: {0}")]
    Device(String),
    #[error("network {network} has {nodes} nodes, but its start has {states}")]
    StateCount { network: usize, states: usize, nodes: usize },
    #[error("network {network} needs a buffer of {bytes} bytes, above this GPU's limit of {limit}")]
    TooLarge { network: usize, bytes: usize, limit: usize },
    #[error(
        "network {network} has a node of degree {degree}, above this driver's limit of {limit}"
    )]
    Degree { network: usize, degree: u32, limit: u32 },
}

impl GpuError {
    /// Puts a driver's or wgpu's message on one line.
    pub(crate) fn device(cause: impl ToString) -> Self {
        Self::Device(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
