//! tmp
#[derive(clap::Args)]
pub struct Args {}
pub fn run(_: &Args, _: &std::path::Path) -> anyhow::Result<()> {
    Ok(())
}
