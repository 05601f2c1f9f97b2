//! The device.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use pollster::block_on;

use crate::limits::Limits;
use crate::{GpuError, kernel};

/// A GPU with the kernel loaded.
///
/// Once it has given [`GpuError::OutOfMemory`] or [`GpuError::Device`], it must be opened anew.
#[derive(Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipeline: wgpu::ComputePipeline,
    pub(crate) limits: Limits,
    adapter: wgpu::AdapterInfo,
    /// The first fault that wgpu has reported; any others follow from it.
    fault: Arc<OnceLock<GpuError>>,
}

impl Gpu {
    /// Opens the most powerful adapter. A software driver is taken only if there is nothing else.
    pub fn open() -> Result<Self, GpuError> {
        let mut settings = wgpu::InstanceDescriptor::new_without_display_handle();
        // Debug builds would otherwise ask for the drivers' slow validation layers.
        settings.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(settings.with_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = block_on(instance.request_adapter(&wanted)).or(Err(GpuError::NoAdapter))?;
        Self::load(&adapter).map_err(|error| match error {
            GpuError::Device(cause) => {
                GpuError::Unsupported { adapter: adapter.get_info().name, cause }
            }
            other => other,
        })
    }

    fn load(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            block_on(adapter.request_device(&wanted)).map_err(GpuError::device)?;

        // Without these handlers wgpu panics.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::device(other),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| GpuError::device(format!("the device was lost {message}")));
        });

        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(kernel::source().into()),
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                // The shader reads only what it has written.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        let adapter = adapter.get_info();
        let limits = Limits::of(adapter.device_type, &device.limits());
        let gpu = Self { device, queue, pipeline, limits, adapter, fault };
        gpu.check().map(|()| gpu)
    }

    /// The adapter's name, as its driver gives it.
    pub fn name(&self) -> &str {
        &self.adapter.name
    }

    /// Whether the adapter is a driver that runs on the CPU, far slower than `llna-core` does.
    pub fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Waits for a submission, or for all.
    pub(crate) fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), GpuError> {
        let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
        // If the device is lost during the wait, wgpu panics whatever handlers it has.
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(wait)));
        self.check()?;
        polled.or(Err(GpuError::device("the device was lost")))?.map(drop).map_err(GpuError::device)
    }
}
