//! From a path to a study.

use std::path::{Path, PathBuf};

use llna_eval::{Folds, Split};
use netio::{Dataset, DatasetOptions, FeatureTable, TargetKind};

use super::Corpus;
use crate::study::{Grouping, Protocol, Study};
use crate::{Error, Host, Networks, Options, Targets, Task};

/// What `groups` may be in place of a file or a column, so that nothing is kept together.
const NO_GROUPS: &str = "none";

/// How the files at a path are to be evaluated. The default is what the files suggest.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    /// Whether the targets are classes or numbers, where their values leave that open.
    pub task: Option<Task>,
    /// The number of folds. With this, `repeats` or `groups`, a dataset's own split is not used.
    pub folds: Option<usize>,
    /// How often the folds are drawn.
    pub repeats: Option<usize>,
    /// A file of splits to use instead.
    pub splits: Option<PathBuf>,
    /// A table of each network's group, a column of the table of targets, `scaffold` or `none`.
    /// Molecules are grouped by scaffold unless this says otherwise.
    pub groups: Option<PathBuf>,
    /// How many shuffles of the targets give a p-value.
    pub permutations: usize,
}

/// Something to evaluate, which has been listed but not yet read.
#[expect(clippy::large_enum_variant, reason = "there is one for each study")]
pub enum Input {
    /// Networks.
    Networks(Dataset),
    /// Their features.
    Features(FeatureTable),
}

/// What was evaluated.
#[expect(clippy::large_enum_variant, reason = "there is one for each study")]
pub enum Subject {
    /// Networks.
    Networks(Corpus),
    /// Their features.
    Features(FeatureTable),
}

/// Evaluates the networks, or the table of features, at `path`, with nothing but its defaults.
pub fn evaluate(
    path: impl AsRef<Path>,
    options: &Options,
    host: &dyn Host,
) -> Result<Study, Error> {
    let input = Input::open(path, &DatasetOptions::default())?;
    Ok(input.evaluate(&Request::default(), options, host)?.0)
}

impl Input {
    /// Opens a dataset, or a table of features.
    pub fn open(path: impl AsRef<Path>, options: &DatasetOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        if !netio::is_features_table(path) {
            return Ok(Self::Networks(Dataset::open(&[path.into()], options)?));
        }
        if options.read != Default::default() {
            return Err(has_its_features(path));
        }
        Ok(Self::Features(netio::read_features_with(path, options)?))
    }

    /// Reads it all, and runs the study.
    pub fn evaluate(
        self,
        request: &Request,
        options: &Options,
        host: &dyn Host,
    ) -> Result<(Study, Subject), Error> {
        match self {
            Self::Networks(dataset) => {
                let splits = request.splits(dataset.len(), dataset.split(), host)?;
                let corpus = Corpus::read(dataset, host)?;
                let targets = corpus.targets(request.task, host)?;
                // Splits index the whole dataset, of which some networks may have been skipped.
                let places =
                    |part: Vec<usize>| part.iter().filter_map(|&at| corpus.place_of(at)).collect();
                let places =
                    |Split { test, train }| Split { test: places(test), train: train.map(places) };
                let given = splits
                    .map(|all| Folds::from_splits(corpus.count(), all.into_iter().map(places)));
                let protocol = request
                    .protocol(given.transpose()?, corpus.grouping(request.groups.as_deref())?);
                let study = Study::new(&corpus, targets, &protocol, options, host)?;
                Ok((study, Subject::Networks(corpus)))
            }
            Self::Features(table) => {
                let Options { seed, solver, c, class_weight, .. } = options.clone();
                if *options != (Options { seed, solver, c, class_weight, ..Options::default() }) {
                    return Err(has_its_features(&table.path));
                }
                table.notes().iter().for_each(|note| host.note(note));
                let (names, targets) =
                    (&table.names, targets_of(table.targets()?, request.task, host)?);
                let splits = request.splits(names.len(), None, host)?;
                let given = splits.map(|splits| Folds::from_splits(names.len(), splits));
                let grouping =
                    grouping(request.groups.as_deref(), |path| netio::read_groups(path, names))?;
                let (protocol, values) =
                    (request.protocol(given.transpose()?, grouping), table.values.view());
                let study = Study::of_features(
                    values,
                    (names, &table.columns),
                    targets,
                    &protocol,
                    options,
                    host,
                )?;
                Ok((study, Subject::Features(table)))
            }
        }
    }
}

fn has_its_features(path: &Path) -> Error {
    let cause = "a table has its features already, so options for making them do not apply";
    Error::Setting(format!("{}: {cause}", path.display()))
}

impl Request {
    /// The splits of so many `networks`: from the file, or else those that the dataset has.
    fn splits(
        &self,
        networks: usize,
        own: Option<&netio::Split>,
        host: &dyn Host,
    ) -> Result<Option<Vec<Split>>, Error> {
        let convert = |netio::Split { test, train }| Split { test, train };
        let Some(path) = &self.splits else {
            let draws = self.folds.is_some() || self.repeats.is_some() || self.groups.is_some();
            let own = own.filter(|_| !draws).inspect(|_| {
                host.note("the dataset's own split into training and test networks is used");
            });
            return Ok(own.map(|split| vec![convert(split.clone())]));
        };
        let splits: Vec<_> = netio::read_splits(path)?.into_iter().map(convert).collect();
        match Folds::from_splits(networks, splits.clone()) {
            Ok(_) => Ok(Some(splits)),
            Err(error) => Err(Error::Setting(format!("{}: {error}", path.display()))),
        }
    }

    fn protocol(&self, given: Option<Folds>, grouping: Grouping) -> Protocol {
        let usual = Protocol::default();
        let (folds, repeats) =
            (self.folds.unwrap_or(usual.folds), self.repeats.unwrap_or(usual.repeats));
        Protocol { folds, repeats, given, grouping, permutations: self.permutations }
    }
}

impl Corpus {
    /// The networks' targets. Without a `task`, their source or their values must settle that.
    pub fn targets(&self, task: Option<Task>, host: &dyn Host) -> Result<Targets, Error> {
        targets_of(self.dataset().targets(&self.indices())?, task, host)
    }

    /// The networks' groups, from a `source` as in [`Request::groups`].
    pub fn grouping(&self, source: Option<&Path>) -> Result<Grouping, Error> {
        let (dataset, indices) = (self.dataset(), self.indices());
        if source.is_none() && dataset.is_molecules() {
            let scaffolds = dataset.scaffold_groups(&indices)?;
            // A single series of analogues has no other scaffold to be tested on.
            if scaffolds.iter().any(|scaffold| *scaffold != scaffolds[0]) {
                return Ok(Grouping::Groups(scaffolds));
            }
        }
        grouping(source, |source| dataset.read_groups(source, &indices))
    }
}

fn grouping(
    source: Option<&Path>,
    read: impl FnOnce(&Path) -> netio::Result<Vec<String>>,
) -> Result<Grouping, Error> {
    Ok(match source {
        None => Grouping::Twins,
        Some(word) if word == NO_GROUPS && !word.is_file() => Grouping::Nothing,
        Some(source) => Grouping::Groups(read(source)?),
    })
}

fn targets_of(
    found: netio::Targets,
    task: Option<Task>,
    host: &dyn Host,
) -> Result<Targets, Error> {
    let convert = |netio::Target { name, kind, values }: &netio::Target| {
        let declared = match kind {
            TargetKind::Classes => Some(Task::Classify),
            TargetKind::Numbers => Some(Task::Regress),
            TargetKind::Open => None,
        };
        Targets::from_text(name, values, task.or(declared)).map_err(|error| match error {
            Error::Data(cause)
                if found.columns.len() > 1 && !cause.contains(&format!("{name:?}")) =>
            {
                Error::Data(format!("in {name:?} {cause}"))
            }
            error => error,
        })
    };
    let all = found.columns.iter().map(convert).reduce(|all, next| all?.and(next?));
    let all = all.unwrap_or_else(|| Err(Error::Data("there is no target".into())));
    let targets = all.map_err(|cause| Error::Network {
        name: found.path.display().to_string(),
        cause: cause.into(),
    })?;
    if let gaps @ 1.. = targets.gaps() {
        let all = targets.networks();
        host.note(&format!("{gaps} of {all} networks have no value to predict, and are left out"));
    }
    Ok(targets)
}
