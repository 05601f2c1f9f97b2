//! Downloads that show their progress and carry on after a break.

use std::io::{self, Read};
use std::net::IpAddr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ureq::http::{Response, StatusCode, Uri};
use ureq::{Agent, Body, BodyReader};

use super::note;

/// The attempts that may fail in a row.
const ATTEMPTS: u32 = 5;
/// A connection that has brought this many new bytes ends a row of failures.
const HEADWAY: u64 = 1 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    agent: Agent,
    mirror: Option<String>,
}

/// The server has no such file.
#[derive(Debug, thiserror::Error)]
#[error("{0} was not found")]
pub struct NotFound(String);

impl Client {
    pub fn new(mirror: Option<&str>) -> Result<Self> {
        let mut config = Agent::config_builder()
            .user_agent(concat!("llna/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        if let Some(mirror) = mirror {
            let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
            let uri = mirror.parse().ok().filter(is_web).with_context(|| {
                format!("the base URL {mirror:?} is not an address like https://example.org/mirror")
            })?;
            if uri.host().is_some_and(is_loopback) {
                config = config.proxy(None);
            }
        }
        let mirror = mirror.map(|mirror| mirror.trim_end_matches('/').to_owned());
        Ok(Self { agent: config.build().into(), mirror })
    }

    /// Starts to download `path` from the mirror, or else from `host`.
    pub fn get(&self, host: &str, path: &str) -> Result<Download<'_>> {
        let url = format!("{}/{path}", self.mirror.as_deref().unwrap_or(host));
        note(&format!("downloading {url}"));
        let style = "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}";
        let progress = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template(style)?)
            .with_finish(ProgressFinish::AndClear);
        let mut transfer =
            Transfer { agent: &self.agent, url, progress, position: 0, failures: 0, failed_at: 0 };
        Ok(Download { body: transfer.connect()?, transfer })
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// A file's bytes, over as many connections as it takes.
pub struct Download<'a> {
    transfer: Transfer<'a>,
    body: BodyReader<'static>,
}

impl Read for Download<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { transfer, body } = self;
        loop {
            match body.read(buffer) {
                Ok(count) => {
                    transfer.position += count as u64;
                    transfer.progress.set_position(transfer.position);
                    return Ok(count);
                }
                Err(error) => {
                    let again = transfer.pause(&error, None).and_then(|()| transfer.connect());
                    *body = again.map_err(io::Error::other)?;
                }
            }
        }
    }
}

struct Transfer<'a> {
    agent: &'a Agent,
    url: String,
    progress: ProgressBar,
    /// The bytes delivered.
    position: u64,
    failures: u32,
    /// The position at the last failure.
    failed_at: u64,
}

impl Transfer<'_> {
    /// The rest of the file.
    fn connect(&mut self) -> Result<BodyReader<'static>> {
        loop {
            let mut request = self.agent.get(&self.url);
            if self.position > 0 {
                request = request.header("Range", format!("bytes={}-", self.position));
            }
            let response = match request.call() {
                Ok(response) => response,
                Err(error) => {
                    self.pause(&error, None)?;
                    continue;
                }
            };
            match response.status() {
                StatusCode::OK | StatusCode::PARTIAL_CONTENT => match self.rest(response) {
                    Ok(body) => return Ok(body),
                    Err(error) => self.pause(&error, None)?,
                },
                StatusCode::NOT_FOUND => bail!(NotFound(self.url.clone())),
                status if status.is_server_error() || matches!(status.as_u16(), 408 | 429) => {
                    let seconds = header(&response, "Retry-After").and_then(|s| s.parse().ok());
                    self.pause(&status, seconds.map(Duration::from_secs))?;
                }
                status => bail!("{}: the server answered {status}", self.url),
            }
        }
    }

    /// Skips what has been delivered, since a server may ignore the range asked for.
    fn rest(&self, response: Response<Body>) -> Result<BodyReader<'static>> {
        let range_start = || {
            let range = header(&response, "Content-Range")?.strip_prefix("bytes ")?;
            range.split_once('-')?.0.parse::<u64>().ok().filter(|&start| start <= self.position)
        };
        let start = match response.status() {
            StatusCode::OK => 0,
            _ => range_start().context("the server sent the wrong part of the file")?,
        };
        if let Some(length) = response.body().content_length() {
            self.progress.set_length(start.saturating_add(length));
        }
        let mut body = response.into_body().into_reader();
        let repeated = self.position - start;
        if io::copy(&mut body.by_ref().take(repeated), &mut io::sink())? < repeated {
            bail!("the file has become shorter");
        }
        Ok(body)
    }

    /// Waits before the next attempt, or gives up.
    fn pause(&mut self, cause: &dyn std::fmt::Display, asked: Option<Duration>) -> Result<()> {
        self.failures =
            if self.position - self.failed_at >= HEADWAY { 1 } else { self.failures + 1 };
        self.failed_at = self.position;
        if self.failures >= ATTEMPTS {
            bail!("{}: {cause}; gave up after {ATTEMPTS} attempts", self.url);
        }
        self.progress.suspend(|| note(&format!("{cause}; trying again")));
        thread::sleep(asked.unwrap_or(FIRST_PAUSE * (1 << (self.failures - 1))).min(LONGEST_PAUSE));
        Ok(())
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}
