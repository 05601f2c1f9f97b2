//! From a file to its networks.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::error::{Error, Fault, Parsed, Result};
use crate::format::{Format, split_file_name};
use crate::formats::numpy::{self, HEADER_BYTES, Matrices, Stack};
use crate::formats::precedent::{Precedent, Tiebreak};
use crate::formats::tabular::{Table, node_table};
use crate::formats::{self, xml};
use crate::molecules::is_molecule_table;
use crate::network::Network;
use crate::npy::Header;
use crate::options::{Choices, ReadOptions};
use crate::pair::node_table_of;
use crate::raw::RawNetwork;
use crate::text::{decode_as, parse_file, read_bytes, read_start};

/// Reads a file that holds one network.
pub fn read_graph(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Network> {
    read_one(path.as_ref(), options, &Precedent::default)
}

/// Reads every network in a file. Several are called by their ids there, or else `NAME_1`, `NAME_2`
/// and so on.
pub fn read_graphs(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Network>> {
    let file = GraphFile::read(path.as_ref(), options, &Precedent::default)?;
    (0..file.len()).map(|index| file.load(index, options)).collect()
}

pub(crate) fn read_one(path: &Path, options: &ReadOptions, tiebreak: Tiebreak) -> Result<Network> {
    let mut file = GraphFile::read(path, options, tiebreak)?;
    if file.len() > 1 {
        return Err(Error::invalid(
            path,
            format!("the file holds {} networks, not one", file.len()),
        ));
    }
    let name = file.name(0);
    if let Content::Parsed(only) = &mut file.content {
        // Taking it spares a copy.
        let raw = only.swap_remove(0);
        return file.finish(Ok(raw), name, options);
    }
    file.load(0, options)
}

/// What the files at `paths` say about others like them.
pub(crate) fn precedent_of<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Precedent {
    let witness = |path: &PathBuf| parse_file(path, |text| Ok(Table::new(text)?.witness())).ok();
    Precedent::of(&paths.filter_map(witness).collect::<Vec<_>>())
}

/// The networks of one file, which are simplified one at a time.
#[derive(Debug)]
pub(crate) struct GraphFile {
    path: PathBuf,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Parsed(Vec<RawNetwork>),
    Matrices(Matrices),
    /// A stack that stays in its file, since it may take gigabytes.
    OnDisk(Header, Stack),
}

impl GraphFile {
    fn read(path: &Path, options: &ReadOptions, tiebreak: Tiebreak) -> Result<Self> {
        let (choices, bytes) = (Choices::of(options), read_bytes(path)?);
        let in_file = |fault: Fault| fault.in_file(path);
        if numpy::fits(&bytes) {
            let content = Content::Matrices(Matrices::new(bytes, choices).map_err(in_file)?);
            return Ok(Self { path: path.into(), content });
        }
        let text = xml::declared_encoding(&bytes).and_then(|encoding| decode_as(&bytes, encoding));
        let (text, name) =
            (text.map_err(in_file)?, path.file_name().unwrap_or_default().to_string_lossy());
        let is_open = options.format.is_none() && options.columns.is_empty();
        if is_open && is_molecule_table(&text, &split_file_name(&name).1) {
            let cause =
                "this is a table of molecules, not one network; give its own path as the dataset";
            return Err(Error::invalid(path, cause));
        }
        let mut networks = formats::read(&text, &name, choices, tiebreak).map_err(in_file)?;
        if let Some(nodes) = node_table_of(path) {
            parse_file(&nodes, |text| node_table::join(&mut networks, text, choices))?;
        }
        Ok(Self { path: path.into(), content: Content::Parsed(networks) })
    }

    /// The file, if it holds several networks. Any other is left for loading, faults and all.
    ///
    /// `thorough` also looks into the kinds of file that seldom do.
    pub fn of_several(path: &Path, options: &ReadOptions, thorough: bool) -> Option<Self> {
        let choices = Choices::of(options);
        let extension = split_file_name(&path.file_name()?.to_string_lossy()).1;
        let by_extension = Format::of_extension(&extension);
        // Opening a pipe would use up its content.
        let start = || path.is_file().then(|| read_start(path, HEADER_BYTES).ok())?;
        let holds = |mark: &str, times: usize| {
            let bytes = path.is_file().then(|| read_bytes(path).ok())??;
            Some(memchr::memmem::find_iter(bytes.trim_ascii(), mark).nth(times - 1).is_some())
        };
        let may_hold_several = match options.format.or(by_extension) {
            _ if extension == "npz" => {
                let file = path.is_file().then(|| File::open(path).ok())??;
                numpy::may_hold_several(BufReader::new(file), choices)?
            }
            _ if extension == "npy" => {
                let header = Header::parse(&start()?).ok()?;
                let stack = Stack::of(&header, choices).ok().filter(|stack| stack.count > 1)?;
                let size = path.metadata().ok()?.len() as usize;
                if stack.span(&header, 0).is_some() && header.check_size(size).is_ok() {
                    return Some(Self {
                        path: path.into(),
                        content: Content::OnDisk(header, stack),
                    });
                }
                true
            }
            Some(Format::Graph6 | Format::Sparse6) => holds("\n", 1)?,
            Some(Format::GraphMl) => holds("</graph>", 2)?,
            Some(Format::Json) => thorough && start()?.trim_ascii_start().starts_with(b"["),
            None | Some(Format::EdgeList) if options.columns.len() > 3 => path.is_file(),
            None | Some(Format::EdgeList) if thorough || matches!(&*extension, "csv" | "tsv") => {
                let start = start()?;
                let text = encoding_rs::UTF_8.decode(&start).0;
                let lines = text.split_inclusive(['\n', '\r']).take(24).map(str::len).sum();
                let head = &text[..lines];
                head.contains(char::is_alphabetic) && Table::new(head).ok()?.names_networks(choices)
            }
            _ => false,
        };
        let file = may_hold_several.then(|| Self::read(path, options, &Precedent::default).ok())?;
        file.filter(|file| file.len() > 1)
    }

    pub fn len(&self) -> usize {
        match &self.content {
            Content::Parsed(networks) => networks.len(),
            Content::Matrices(matrices) => matrices.len(),
            Content::OnDisk(_, stack) => stack.count,
        }
    }

    pub fn name(&self, index: usize) -> String {
        let own = match &self.content {
            Content::Parsed(networks) => networks[index].name.clone(),
            Content::Matrices(matrices) => matrices.name(index),
            Content::OnDisk(..) => String::new(),
        };
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        match (split_file_name(&file_name).0, self.len()) {
            (stem, 1) => stem.into(),
            (stem, _) if own.is_empty() => format!("{stem}_{}", index + 1),
            _ => own,
        }
    }

    pub fn load(&self, index: usize, options: &ReadOptions) -> Result<Network> {
        let raw = match &self.content {
            Content::Parsed(networks) => Ok(networks[index].clone()),
            Content::Matrices(matrices) => matrices.network(index, Choices::of(options)),
            Content::OnDisk(header, stack) => {
                let span = stack.span(header, index).unwrap_or_default();
                let data = read_at(&self.path, header.offset + span.start, span.len());
                stack.network(header, &data.map_err(Error::io(&self.path))?, 0)
            }
        };
        self.finish(raw, self.name(index), options)
    }

    fn finish(
        &self,
        raw: Parsed<RawNetwork>,
        name: String,
        options: &ReadOptions,
    ) -> Result<Network> {
        match raw.and_then(|raw| raw.simplified(options)) {
            Ok(network) => Ok(Network { name, ..network }),
            Err(fault) if self.len() > 1 => {
                Err(Fault::new(format!("{name}: ")).then(fault.cause).in_file(&self.path))
            }
            Err(fault) => Err(fault.in_file(&self.path)),
        }
    }
}

fn read_at(path: &Path, offset: usize, length: usize) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, vec![0; length]);
    file.seek(SeekFrom::Start(offset as u64))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
