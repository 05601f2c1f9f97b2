//! Downloads that show their progress and carry on after a break.

use std::env;
use std::io::{self, Read};
use std::net::IpAddr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ureq::http::{Response, StatusCode, Uri};
use ureq::{Agent, Body, BodyReader, Proxy};

use super::note;

/// The attempts that may fail in a row.
const ATTEMPTS: u32 = 5;
/// A connection that has brought this many new bytes ends a row of failures.
const HEADWAY: u64 = 1 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const PATIENCE: Duration = Duration::from_secs(60);
/// How much of a refusal's body is read, and how much of its text is shown.
const REFUSAL_BYTES: u64 = 64 << 10;
const REFUSAL_CHARACTERS: usize = 600;
/// In ureq's order of precedence.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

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
        let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        let address = |mirror: &str| {
            mirror.parse().ok().filter(is_web).with_context(|| {
                format!("the base URL {mirror:?} is not an address like https://example.org/mirror")
            })
        };
        let uri = mirror.map(address).transpose()?;
        let is_local = uri.is_some_and(|uri| uri.host().is_some_and(is_loopback));
        if !is_local {
            check_proxy(|name| env::var(name).ok())?;
        }
        Ok(Self::through(Proxy::try_from_env().filter(|_| !is_local), mirror))
    }

    fn through(proxy: Option<Proxy>, mirror: Option<&str>) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy)
            .user_agent(user_agent())
            .http_status_as_error(false)
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        let mirror = mirror.map(|mirror| mirror.trim_end_matches('/').to_owned());
        Self { agent: config.build().into(), mirror }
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

/// Zenodo asks programs for `Name/version (who or what this is; contact)`, and turns away some
/// that look anonymous.
fn user_agent() -> String {
    let mut contact = env::var("LLNA_CONTACT").unwrap_or_default();
    contact.retain(|c| c.is_ascii_graphic() && !"()\\".contains(c));
    let separator = if contact.is_empty() { "" } else { "; " };
    let version = env!("CARGO_PKG_VERSION");
    format!("llna/{version} (network classifier fetching one dataset{separator}{contact})")
}

/// Refuses a proxy that ureq would pass over, and so connect without. The value may hold a
/// password, so it is not shown.
fn check_proxy(variable: impl Fn(&str) -> Option<String>) -> Result<()> {
    let set = |name| Some((name, variable(name).filter(|value| !value.is_empty())?));
    match PROXY_VARIABLES.into_iter().find_map(set) {
        Some((name, value)) if Proxy::new(&value).is_err() => {
            bail!("{name} is not a proxy address like http://HOST:PORT or socks5h://HOST:PORT")
        }
        _ => Ok(()),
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
                status => bail!("{}: the server answered {status}{}", self.url, reason(response)),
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

/// What the body of a refusal says, on one line and without markup, to end a message with.
fn reason(response: Response<Body>) -> String {
    let mut body = Vec::new();
    // What came before a break is still worth showing.
    let _ = response.into_body().into_reader().take(REFUSAL_BYTES).read_to_end(&mut body);
    let mut text = String::from_utf8_lossy(&body).into_owned();
    if text.trim_start().starts_with('<') {
        let pieces = text.split('<').filter_map(|piece| piece.split_once('>'));
        let shown =
            pieces.filter(|(tag, _)| !tag.starts_with("style") && !tag.starts_with("script"));
        text = shown.map(|(_, words)| words).collect::<Vec<_>>().join(" ");
    }
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.chars().take(REFUSAL_CHARACTERS).collect::<String>() {
        start if start.is_empty() => start,
        start => format!(" and said {start:?}"),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// The proxy answers for the server itself, which would never answer if asked directly.
    #[test]
    fn a_socks_proxy_carries_the_request() {
        let [proxy, server] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [proxy_address, server_address] = [&proxy, &server].map(|l| l.local_addr().unwrap());
        let relay = thread::spawn(move || {
            let mut stream = proxy.accept().unwrap().0;
            let (mut greeting, mut request) = ([0; 2], [0; 10]);
            stream.read_exact(&mut greeting).unwrap();
            stream.read_exact(&mut vec![0; greeting[1].into()]).unwrap();
            stream.write_all(&[5, 0]).unwrap();
            stream.read_exact(&mut request).unwrap();
            stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
            BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nrelayed").unwrap();
            u16::from_be_bytes([request[8], request[9]])
        });
        let proxy = Proxy::new(&format!("socks5h://{proxy_address}")).unwrap();
        let client = Client::through(Some(proxy), None);
        let download = client.get(&format!("http://{server_address}"), "file").unwrap();
        assert_eq!(io::read_to_string(download).unwrap(), "relayed");
        assert_eq!(relay.join().unwrap(), server_address.port());
    }

    #[test]
    fn a_proxy_that_cannot_be_used_is_not_passed_over() {
        let check = |value: &str| check_proxy(|name| (name == "all_proxy").then(|| value.into()));
        assert!(check("socks5://127.0.0.1:1080").is_ok() && check("").is_ok());
        let message = check("socks6://me:secret@127.0.0.1").unwrap_err().to_string();
        assert!(message.starts_with("all_proxy") && !message.contains("secret"));
    }
}
