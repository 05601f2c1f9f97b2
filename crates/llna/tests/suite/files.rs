//! From a path to networks.

use std::path::Path;
use std::sync::Mutex;

use llna::files::{self, DatasetOptions, Format, ReadOptions};
use llna::{Error, Host, Networks};

#[derive(Default)]
struct Listener(Mutex<Vec<String>>);

impl Host for Listener {
    fn note(&self, text: &str) {
        self.0.lock().unwrap().push(text.into());
    }
}

fn write(folder: &Path, name: &str, text: &str) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

#[test]
fn a_folder_gives_networks_and_classes() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "path/a.edges", "a b\nb c\n");
    write(folder.path(), "ring/b.graphml", "<graphml><graph>");
    write(folder.path(), "ring/c.edges", "a b\nb c\nc a\n");
    let refusal = files::open(folder.path(), &DatasetOptions::default(), &()).err();
    assert!(matches!(refusal, Some(Error::File(error)) if error.to_string().contains("b.graphml")));

    let (options, host) =
        (DatasetOptions { skip_bad: true, ..Default::default() }, Listener::default());
    let corpus = files::open(folder.path(), &options, &host).unwrap();
    assert_eq!(corpus.classes().unwrap().names(), ["path", "ring"]);
    assert_eq!((corpus.name(1).as_ref(), corpus.size(1).unwrap()), ("c", (3, 3)));
    assert_eq!([0, 1, 2].map(|index| corpus.place_of(index)), [Some(0), None, Some(1)]);
    assert!(host.0.lock().unwrap().iter().any(|note| note.starts_with("skipped")));
}

#[test]
fn new_files_are_read_like_the_training_files() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "new.edges", "a b 0.2\nb c 0.6\nc a 0.9\n");
    let training =
        ReadOptions { format: Some(Format::Gml), min_weight: Some(0.5), ..Default::default() };
    let edges_and_warning = |min_weight| {
        let (read, host) = (ReadOptions { min_weight, ..Default::default() }, Listener::default());
        let (paths, options) = ([folder.path()], DatasetOptions { read, ..Default::default() });
        let corpus = files::open_like(&paths, &options, &training, &host).unwrap();
        let warned = host.0.lock().unwrap().iter().any(|note| note.contains("other options"));
        (corpus.size(0).unwrap().1, warned)
    };
    assert_eq!(edges_and_warning(None), (2, false));
    assert_eq!(edges_and_warning(Some(0.7)), (1, true));
}
