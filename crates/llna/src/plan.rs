//! What a method does with a dataset: the views that it takes, and the learners that compete.

use llna_eval::metric::View;
use llna_eval::{Candidate, Fit, Learner, Menu, Term};
use llna_features::Bank;
use netgraph::{Contents, Kind, Kinds, Naming};

use crate::menu::MenuBuilder;
use crate::survey::Survey;
use crate::{Descriptor, Error, Host, Method, Networks, Options, Targets, Task};

/// A method, made concrete for one dataset.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plan {
    pub method: Method,
    /// One for each of the learner's views; none for a table of features.
    pub descriptors: Vec<Descriptor>,
    pub learner: Learner,
}

impl Plan {
    pub fn new(
        method: Method,
        networks: &dyn Networks,
        targets: &Targets,
        options: &Options,
    ) -> Result<Self, Error> {
        if options.c.is_some() && targets.task() == Task::Regress {
            return Err(Error::Setting("C is for classes; numbers are fitted by ridge".into()));
        }
        if !matches!(method, Method::Auto | Method::Names) {
            let descriptor = options.descriptor_of(method, networks)?;
            let width = descriptor.width().unwrap_or(0);
            let learner = single_view(method == Method::Bank, width, targets, options);
            return Ok(Self { method, descriptors: vec![descriptor], learner });
        }
        if method == Method::Names {
            check_names(&networks.contents(), options)?;
        }
        let survey = Survey::new(networks, options.ignored())?;
        let mut menu = MenuBuilder::new(targets, options);
        if method == Method::Auto {
            menu.offer_banks(&survey.scales);
        }
        if method == Method::Names || survey.shares_names() {
            menu.offer_names(&survey, 1);
        }
        let (descriptors, menu) = menu.finish();
        Ok(Self { method, descriptors, learner: Learner::Choice(menu) })
    }

    /// For a table of features with these `columns`.
    pub fn of_table(columns: &[String], targets: &Targets, options: &Options) -> Self {
        let is_bank = Bank::are_columns(columns);
        let method = if is_bank { Method::Bank } else { Method::Dtep };
        Self {
            method,
            descriptors: Vec::new(),
            learner: single_view(is_bank, columns.len(), targets, options),
        }
    }

    /// The method and its settings, on one line.
    pub fn title(&self) -> String {
        match (self.method, self.descriptors.first(), &self.learner) {
            (Method::Auto | Method::Names, ..) => self.method.to_string(),
            (_, Some(only), _) => only.to_string(),
            (_, None, Learner::Linear { .. }) => "features, linear SVM".into(),
            (_, None, Learner::Kernel { .. }) => "features, kernel SVM".into(),
            (_, None, Learner::Choice(_)) => "features, kernel ridge".into(),
        }
    }

    fn candidates(&self) -> &[Candidate] {
        if let Learner::Choice(menu) = &self.learner { &menu.candidates } else { &[] }
    }

    /// The descriptors that any of the `chosen` candidates reads.
    pub fn descriptors_of(&self, chosen: &[usize]) -> Vec<Descriptor> {
        let reads = |view, at: &usize| self.candidates().get(*at).is_none_or(|one| one.uses(view));
        let all = self.descriptors.iter().enumerate();
        all.filter(|(view, _)| chosen.iter().any(|at| reads(*view, at)))
            .map(|x| x.1.clone())
            .collect()
    }

    /// A candidate in words, if the method has any.
    pub fn choice(&self, candidate: usize) -> Option<String> {
        let Candidate { kernel, fit, .. } = self.candidates().get(candidate)?;
        let term = |term: &Term| {
            let shapes =
                [(term.laplace, "Laplace"), (term.gauss, "Gaussian"), (term.linear, "linear")];
            let shapes: Vec<_> = shapes.into_iter().filter(|x| x.0 > 0.0).map(|x| x.1).collect();
            let view =
                self.descriptors.get(term.view).map_or("features".into(), Descriptor::to_string);
            format!("{view} [{} kernel]", shapes.join(" and "))
        };
        let fit = match fit {
            Fit::Svm { c } => format!("SVM, C = {c}"),
            Fit::Ridge { lambda } => format!("ridge, λ = {lambda}"),
        };
        Some(format!("{}, {fit}", kernel.iter().map(term).collect::<Vec<_>>().join(" + ")))
    }

    /// Says which of the networks' `contents` the method cannot read, though they were not to be
    /// ignored.
    pub fn note_unused(&self, contents: &Contents, options: &Options, host: &dyn Host) {
        // What these methods could read but leave is the same throughout, and no loss.
        let read = match self.method {
            Method::Auto | Method::Bank => Kinds::ALL,
            Method::Names => Kinds::from_iter([Kind::Names, Kind::Weights, Kind::Direction]),
            _ => Kind::Names.into(),
        };
        let unused: Kinds = contents.kinds().without(options.ignored()).without(read);
        if !unused.is_empty() {
            let unused = contents.clone().without(Kinds::ALL.without(unused));
            host.note(&format!("{} does not use the networks' {unused}", self.method));
        }
    }
}

pub(crate) fn check_names(contents: &Contents, options: &Options) -> Result<(), Error> {
    if options.ignored().contains(Kind::Names) {
        return Err(Error::Setting("the method names cannot ignore the names".into()));
    }
    if contents.naming == Naming::Numbers && !contents.weights {
        let cause = "the method names needs nodes with names in text, matrices or weighted \
                     networks, but these nodes are only numbered";
        return Err(Error::Data(cause.into()));
    }
    Ok(())
}

/// The learner of a method with one view of `width` columns.
fn single_view(is_bank: bool, width: usize, targets: &Targets, options: &Options) -> Learner {
    match (targets.task(), is_bank) {
        (Task::Classify, true) => {
            Learner::Kernel { c: options.c.unwrap_or(Bank::C), blocks: vec![] }
        }
        (Task::Classify, false) => {
            Learner::Linear { c: options.c.unwrap_or(1.0), solver: options.solver }
        }
        (Task::Regress, true) => Learner::ridge(vec![View::Columns(0..width)]),
        (Task::Regress, false) => {
            let kernels = [Term::linear(0, 1.0), Term::laplace(0, 1.0)];
            let candidates =
                kernels.iter().flat_map(|&term| Candidate::ridges(&[term], 0)).collect();
            Learner::Choice(Menu { views: vec![View::Standardized(0..width)], candidates })
        }
    }
}
