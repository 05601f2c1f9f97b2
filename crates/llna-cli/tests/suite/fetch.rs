//! `llna fetch` against a loopback server that also truncates and fails.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use md5::{Digest, Md5};
use netio::{Dataset, DatasetOptions};
use tempfile::{TempDir, tempdir};

type Files = Vec<(String, String)>;

enum Reply {
    Whole(Vec<u8>),
    /// Honours the range asked for.
    Ranged(Vec<u8>),
    /// Promises the whole and sends so many bytes.
    Cut(Vec<u8>, usize),
    Status(u16),
    /// A 403 whose page repeats the User-Agent.
    Forbidden,
}

struct Server {
    url: String,
    /// The path of each request, and where its range starts.
    requests: Arc<Mutex<Vec<(String, usize)>>>,
}

impl Server {
    /// `answer` gets the path, and the number of earlier requests for it.
    fn new(answer: impl Fn(&str, usize) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::<(String, usize)>::new()));
        let log = Arc::clone(&requests);
        let serve = move |mut stream: TcpStream| {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            let range = |line: &String| {
                line.to_lowercase().strip_prefix("range: bytes=")?.strip_suffix('-')?.parse().ok()
            };
            let from = head.iter().find_map(range).unwrap_or(0);
            let earlier = log.lock().unwrap().iter().filter(|(seen, _)| seen == path).count();
            log.lock().unwrap().push((path.into(), from));
            let (status, body, sent) = match answer(path, earlier) {
                Reply::Whole(body) => (200, body, usize::MAX),
                Reply::Ranged(body) => (206, body[from..].to_vec(), usize::MAX),
                Reply::Cut(body, sent) => (200, body, sent),
                Reply::Status(status) => (status, Vec::new(), 0),
                Reply::Forbidden => {
                    let agent = head.iter().find(|line| line.starts_with("user-agent")).unwrap();
                    let page = format!("<style>p {{}}</style><p>Unusual\n traffic</p>{agent}\x1b");
                    (403, page.into(), usize::MAX)
                }
            };
            let (length, total) = (body.len(), from + body.len());
            let mut head = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n");
            if status == 206 {
                head += &format!("Content-Range: bytes {from}-{}/{total}\r\n", total - 1);
            }
            head += "Retry-After: 0\r\nConnection: close\r\n\r\n";
            let _ = stream.write_all(&[head.as_bytes(), &body[..sent.min(length)]].concat());
        };
        thread::spawn(move || {
            thread::scope(|scope| {
                for stream in listener.incoming().flatten() {
                    scope.spawn(|| serve(stream));
                }
            })
        });
        Self { url, requests }
    }

    fn of<const N: usize>(files: [(&'static str, Vec<u8>); N]) -> Self {
        let files = BTreeMap::from(files);
        Self::new(move |path, _| files.get(path).cloned().map_or(Reply::Status(404), Reply::Whole))
    }

    fn requests(&self) -> Vec<(String, usize)> {
        self.requests.lock().unwrap().clone()
    }

    /// The only way that these tests run the program, so none can reach a real host.
    fn fetch_with(&self, name: &str, dir: &Path, env: &[(&str, &str)]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llna"));
        command.args(["fetch", name, "--base-url", &self.url, "--dir"]).arg(dir);
        let output = command.envs(env.iter().copied()).output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok(notes) } else { Err(notes) }
    }

    fn fetch(&self, name: &str) -> TempDir {
        let dir = tempdir().unwrap();
        self.fetch_with(name, dir.path(), &[]).unwrap();
        dir
    }

    /// Checks that the fetch fails with `cause` and leaves nothing, in its folder or beside it.
    fn assert_refused(&self, name: &str, cause: &str) {
        let outer = tempdir().unwrap();
        let dir = outer.path().join("datasets");
        fs::create_dir(&dir).unwrap();
        let message = self.fetch_with(name, &dir, &[]).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert_eq!((listing(outer.path()), listing(&dir)), (vec!["datasets".into()], vec![]));
    }

    /// Checks that the fetch fails with `cause` and keeps the download, whose files it returns.
    fn assert_kept(&self, name: &str, cause: &str) -> Vec<String> {
        let outer = tempdir().unwrap();
        let dir = outer.path().join("datasets");
        let message = self.fetch_with(name, &dir, &[]).unwrap_err();
        let kept = format!("{name}.download-1");
        let place = format!("kept in {}", dir.join(&kept).display());
        assert!(message.contains(cause) && message.contains(&place), "{message}");
        assert_eq!([listing(outer.path()), listing(&dir)], [["datasets"], [&*kept]]);
        listing(&dir.join(kept))
    }
}

fn listing(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    Vec::from_iter(names.map(|name| name.into_string().unwrap()).collect::<BTreeSet<_>>())
}

fn classes(folder: &Path) -> Vec<String> {
    Dataset::open(&[folder.into()], &DatasetOptions::default()).unwrap().classes().unwrap()
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Content that starts with `->` makes a symbolic link.
fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        // The builder's own setter refuses the names that some tests need.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if let Some(target) = content.strip_prefix("->") {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name(target).unwrap();
        }
        header.set_size(content.len() as u64);
        header.set_cksum();
        tar.append(&header, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

fn below(prefix: &str, files: &[(&str, &str)]) -> Files {
    files.iter().map(|(name, content)| (format!("{prefix}{name}"), content.to_string())).collect()
}

const TOY: &str = "/graphkerneldatasets/TOY.zip";

fn toy() -> Files {
    let edges = ("A.txt", "1, 2\n2, 1\n3, 4\n4, 3\n");
    below(
        "TOY/TOY_",
        &[edges, ("graph_indicator.txt", "1\n1\n2\n2\n"), ("graph_labels.txt", "7\n9\n")],
    )
}

fn assert_is_toy(dir: &TempDir) {
    assert_eq!(listing(dir.path()), ["TOY"]);
    assert_eq!(classes(&dir.path().join("TOY")), ["7", "9"]);
}

fn authors_layout(prefix: &str) -> Files {
    let labels = ("labels/classes.txt", "x some/where/a.txt\ny some/where/b.txt\n");
    below(prefix, &[("graphs/a.txt", "0 1 2\n1 0\n2 0\n"), ("graphs/b.txt", "0 1\n1 0\n"), labels])
}

/// A record of `archives` and a note. The first `spoilt` downloads of each have a wrong byte.
fn zenodo(archives: Vec<(&'static str, Vec<u8>)>, spoilt: usize) -> Server {
    let entry = |(key, bytes): &(&str, Vec<u8>)| {
        let md5: String = Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        serde_json::json!({"key": key, "checksum": format!("md5:{md5}"), "size": bytes.len()})
    };
    let entries: Vec<_> = archives.iter().chain(&[("notes.pdf", Vec::new())]).map(entry).collect();
    let list = serde_json::json!({"enabled": true, "entries": entries}).to_string();
    Server::new(move |path, earlier| {
        let rest = path.strip_prefix("/api/records/7749514/files").unwrap();
        let is_asked = |key: &str| rest == format!("/{}/content", key.replace(' ', "%20"));
        match archives.iter().find(|(key, _)| is_asked(key)).cloned() {
            Some((_, mut bytes)) => {
                bytes[10] ^= u8::from(earlier < spoilt);
                Reply::Whole(bytes)
            }
            None if rest.is_empty() => Reply::Whole(list.clone().into()),
            None => Reply::Status(404),
        }
    })
}

/// Each ego has a network, its features, and a namesake whose network is empty.
fn egos(ids: impl Iterator<Item = String>) -> Vec<u8> {
    let parts = [(".edges", "1 2\n2 3\n"), (".feat", "1 0\n"), ("0000.edges", "")];
    tar_gz(&ids.flat_map(|id| below(&format!("egos/{id}"), &parts)).collect())
}

fn snap(twitter: Vec<u8>, gplus: Vec<u8>) -> Server {
    Server::of([("/data/twitter.tar.gz", twitter), ("/data/gplus.tar.gz", gplus)])
}

#[test]
fn a_tu_dataset_is_fetched_once() {
    let server = Server::of([(TOY, zip(&toy()))]);
    let dir = server.fetch("TOY");
    assert!(server.fetch_with("TOY", dir.path(), &[]).unwrap().contains("already there"));
    assert_is_toy(&dir);
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn two_fetches_at_once_leave_one_dataset() {
    let both = Barrier::new(2);
    let server = Server::new(move |_, _| {
        both.wait();
        Reply::Whole(zip(&toy()))
    });
    let dir = tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| server.fetch_with("TOY", dir.path(), &[]).unwrap());
        }
    });
    assert_is_toy(&dir);
}

#[test]
fn a_broken_download_carries_on_with_or_without_ranges() {
    for finish in [Reply::Ranged, Reply::Whole] {
        let server = Server::new(move |_, earlier| match earlier {
            0 => Reply::Status(503),
            1 => Reply::Cut(zip(&toy()), 100),
            2 => Reply::Status(429),
            _ => finish(zip(&toy())),
        });
        assert_is_toy(&server.fetch("TOY"));
        let starts: Vec<_> = server.requests().into_iter().map(|(_, from)| from).collect();
        assert_eq!(starts, [0, 0, 100, 100]);
    }
}

#[test]
fn retries_are_bounded_and_only_for_passing_faults() {
    for (status, cause, requests) in [(500, "gave up", 5), (403, "403", 1), (404, "letter case", 1)]
    {
        let server = Server::new(move |_, _| Reply::Status(status));
        server.assert_refused("TOY", cause);
        assert_eq!(server.requests().len(), requests);
    }
    let cut = |_: &str, earlier| match earlier {
        0 => Reply::Cut(zip(&toy()), 100),
        _ => Reply::Status(502),
    };
    Server::new(cut).assert_refused("TOY", "gave up");
}

#[test]
fn what_is_no_dataset_is_not_put_in_place() {
    Server::of([(TOY, b"<html>Moved</html>".into())]).assert_kept("TOY", "TOY.zip");
    Server::of([(TOY, zip(&toy()[..1].into()))]).assert_kept("TOY", "holds no TU dataset");
    Server::of([(TOY, zip(&toy()[1..].into()))]).assert_kept("TOY", "TOY_A.txt is missing");
}

#[test]
fn a_record_of_another_layout_is_kept_whole() {
    let loose = zip(&below("KEGG/", &[("a_net.txt", "1 2\n")]));
    let server = zenodo(vec![("nets.zip", loose), ("more.rar", vec![0; 20])], 0);
    assert_eq!(server.assert_kept("fungi", "folder fungi"), ["0", "more.rar", "nets.zip"]);
    let page = Server::new(|_, _| Reply::Whole(b"<html>".into()));
    assert_eq!(page.assert_kept("fungi", "not a list of files"), ["answer.txt"]);
}

#[test]
fn a_refusal_shows_what_the_server_said_to_whom() {
    let (server, dir) = (Server::new(|_, _| Reply::Forbidden), tempdir().unwrap());
    let contact = [("LLNA_CONTACT", "me@example.org")];
    let message = server.fetch_with("TOY", dir.path(), &contact).unwrap_err();
    assert!(message.contains("403 Forbidden and said \"Unusual traffic user-agent: llna/"));
    assert!(message.contains("; me@example.org)") && !message.contains('\x1b'), "{message}");
}

#[test]
fn bacillus_is_spelt_either_way() {
    for (asked, stored) in [("bacillus", "bacillis"), ("bacillis", "Bacillus")] {
        let archive = zip(&authors_layout(&format!("Firmicutes_{stored}/")));
        let dir = zenodo(vec![("a.zip", archive)], 0).fetch(&format!("firmicutes-{asked}"));
        assert_eq!(listing(dir.path()), ["firmicutes-bacillis"]);
    }
}

#[test]
fn names_and_entries_cannot_leave_the_folder() {
    let server = Server::of([]);
    server.assert_refused("../TOY", "not a database's name");
    assert!(server.requests().is_empty());

    let outside = tempdir().unwrap();
    let absolute = outside.path().join("x");
    for name in ["../../../x", "a\\..\\..\\..\\..\\x", absolute.to_str().unwrap()] {
        let files = [toy(), below("", &[(name, "x")])].concat();
        Server::of([(TOY, zip(&files))]).assert_kept("TOY", "outside its folder");
        zenodo(vec![("a.tgz", tar_gz(&files))], 0).assert_kept("fungi", "outside its folder");
    }
    let link = format!("->{}", outside.path().display());
    let files = [below("fungi/", &[("link", &link), ("link/x", "x")]), authors_layout("fungi/")];
    zenodo(vec![("a.tgz", tar_gz(&files.concat()))], 0).fetch("fungi");
    assert!(listing(outside.path()).is_empty());
}

#[test]
fn a_proxy_is_not_asked_for_a_loopback_address() {
    let (server, proxy) = (Server::of([(TOY, zip(&toy()))]), Server::of([]));
    let mut env =
        ["ALL_PROXY", "HTTP_PROXY", "http_proxy"].map(|name| (name, &*proxy.url)).to_vec();
    env.extend([("NO_PROXY", ""), ("no_proxy", "")]);
    server.fetch_with("TOY", tempdir().unwrap().path(), &env).unwrap();
    assert!(proxy.requests().is_empty());
}

#[test]
fn one_download_places_every_metabolic_database_that_is_absent() {
    let real = ["data/real/animals/", "data/real/kingdom/", "__MACOSX/real/kingdom/", "other/"];
    let archives = vec![
        ("real data.zip", zip(&real.map(authors_layout).concat())),
        ("Fungi.tar.gz", tar_gz(&authors_layout("./"))),
        ("more.tgz", tar_gz(&authors_layout("plant/"))),
    ];
    let (server, dir) = (zenodo(archives, 0), tempdir().unwrap());
    fs::create_dir(dir.path().join("plant")).unwrap();
    server.fetch_with("animal", dir.path(), &[]).unwrap();
    assert_eq!(listing(dir.path()), ["animal", "fungi", "kingdom", "plant"]);
    for name in ["animal", "fungi", "kingdom"] {
        assert_eq!(classes(&dir.path().join(name)), ["x", "y"]);
    }
    assert!(listing(&dir.path().join("plant")).is_empty());
    let message = server.fetch_with("protist", dir.path(), &[]).unwrap_err();
    assert!(message.contains("folder protist") && message.contains("notes.pdf"), "{message}");
}

#[test]
fn a_database_that_occurs_twice_is_refused() {
    let twice = zip(&["old/fungi/", "new/fungi/"].map(authors_layout).concat());
    zenodo(vec![("a.zip", twice)], 0).assert_kept("fungi", "several folders");
}

#[test]
fn a_wrong_checksum_is_tried_once_more() {
    let archives = vec![("a.zip", zip(&authors_layout("fungi/")))];
    let server = zenodo(archives.clone(), 1);
    server.fetch("fungi");
    assert_eq!(server.requests().len(), 3);
    zenodo(archives, 2).assert_refused("fungi", "MD5");
}

#[test]
fn the_social_draw_skips_empty_networks_and_ignores_order() {
    let ids = || (100..300).map(|id| id.to_string());
    let dir = snap(egos(ids()), egos(ids().rev())).fetch("social");
    let social = dir.path().join("social");
    assert_eq!(classes(&social), [["gplus"; 50], ["twitter"; 50]].concat());
    let mut expected: Vec<_> = ids().collect();
    expected.sort_by_key(|id| xxhash_rust::xxh3::xxh3_64(id.as_bytes()));
    expected[..50].sort();
    let expected: Vec<_> = expected[..50].iter().map(|id| format!("{id}.edges")).collect();
    assert_eq!(listing(&social.join("twitter")), expected);
    assert_eq!(listing(&social.join("gplus")), expected);
}

#[test]
fn social_small_takes_exactly_its_ids() {
    let recipe: toml::Table = include_str!("../../src/fetch/social-small.toml").parse().unwrap();
    let ids = |class: &str| Vec::<String>::clone(&recipe["ids"][class].clone().try_into().unwrap());
    let archive = |class, lacking| {
        egos((1..99).map(|id| id.to_string()).chain(ids(class).into_iter().skip(lacking)))
    };
    let dir = snap(archive("twitter", 0), archive("gplus", 0)).fetch("social-small");
    for class in ["gplus", "twitter"] {
        let mut expected: Vec<_> = ids(class).iter().map(|id| format!("{id}.edges")).collect();
        expected.sort();
        assert_eq!(listing(&dir.path().join("social-small").join(class)), expected);
    }
    snap(archive("twitter", 0), archive("gplus", 1)).assert_refused("social-small", "49 of the 50");
}

#[test]
fn a_damaged_snap_archive_is_refused() {
    let whole = egos((100..200).map(|id| id.to_string()));
    let (mut wrong_checksum, end) = (whole.clone(), whole.len());
    wrong_checksum[end - 8] ^= 1;
    for damaged in [wrong_checksum, whole[..end - 20].into()] {
        snap(whole.clone(), damaged).assert_refused("social", "gplus.tar.gz");
    }
}
