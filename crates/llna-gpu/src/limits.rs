//! How much is asked of a device at once.

use wgpu::DeviceType;

use crate::kernel::MAX_TILES;

const MIB: usize = 1 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The largest buffer that the device binds.
    pub buffer_bytes: usize,
    /// The states held at once, unless one block on one network needs more.
    pub state_bytes: usize,
    /// A batch of histograms, unless one block needs more. The host holds three at a time.
    pub batch_bytes: usize,
    /// The workgroups of a dispatch.
    pub workgroups: usize,
    /// A workgroup's work in a dispatch, in tiles of low degree; at most [`MAX_TILES`].
    pub tiles: usize,
    /// The highest degree that the driver computes rightly.
    pub degree: u32,
}

impl Limits {
    pub fn of(kind: DeviceType, device: &wgpu::Limits) -> Self {
        // Drivers reset a device whose dispatch takes some two seconds. By operation counts, these
        // stay ten times below that on the slowest devices of each kind.
        let (workgroups, state_bytes) = match kind {
            DeviceType::DiscreteGpu => (4096, 512 * MIB),
            _ => (1024, 256 * MIB),
        };
        let largest = device.max_buffer_size.min(device.max_storage_buffer_binding_size);
        // The shader's places are 32-bit.
        let buffer_bytes = largest.min(i32::MAX as u64) as usize;
        Self {
            buffer_bytes,
            state_bytes: state_bytes.min(buffer_bytes),
            batch_bytes: (64 * MIB).min(buffer_bytes),
            workgroups: workgroups.min(device.max_compute_workgroups_per_dimension as usize),
            tiles: MAX_TILES,
            // Mesa's software driver silently ends a thread's loops after 65,535 turns in all.
            degree: if kind == DeviceType::Cpu { 1 << 18 } else { u32::MAX },
        }
    }
}
