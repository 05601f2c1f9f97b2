//! The views and kernels that `auto` and `names` choose among.
//!
//! More data can hurt, so each kind of it must earn its place on the training networks. A higher
//! tier is chosen only if it is clearly better than the lower ones.

use llna_eval::{Candidate, Fit, Menu, Term};
use llna_features::{Bank, Scales};
use netgraph::Contents;

use crate::described::views;
use crate::survey::Survey;
use crate::{Descriptor, Options, Targets, Task};

/// With more classes, ridge is fitted, whose cost hardly grows with them, in place of an SVM for
/// every pair.
const MOST_SVM_CLASSES: usize = 64;

/// The penalty of ridge on classes.
const LAMBDA: f64 = 0.1;

pub(crate) struct MenuBuilder<'a> {
    descriptors: Vec<Descriptor>,
    candidates: Vec<Candidate>,
    targets: &'a Targets,
    options: &'a Options,
}

impl<'a> MenuBuilder<'a> {
    pub fn new(targets: &'a Targets, options: &'a Options) -> Self {
        Self { descriptors: Vec::new(), candidates: Vec::new(), targets, options }
    }

    /// The descriptor of each view, and the menu.
    pub fn finish(self) -> (Vec<Descriptor>, Menu) {
        let menu = Menu { views: views(&self.descriptors), candidates: self.candidates };
        (self.descriptors, menu)
    }

    /// Offers the bank on the topology and node labels, and then on all other data that there is.
    pub fn offer_banks(&mut self, scales: &Scales) {
        let simple = Scales { node_labels: scales.node_labels.clone(), ..Scales::default() };
        let is_all = simple == *scales;
        let simple = self.bank(simple);
        let has_columns = scales.node_labels.len() > 1;
        if has_columns {
            self.offer_neighborhoods(simple, scales);
        }
        self.offer(has_columns.into(), &[Term::laplace(simple, 1.0)], Bank::C);
        if is_all {
            return;
        }
        let whole = self.bank(scales.clone());
        self.offer_ridge(1, &[Term::gauss(whole, 1.0)], LAMBDA);
        self.offer_ridge(1, &[Term::gauss(whole, 2.0)], LAMBDA);
        self.offer_ridge(1, &[Term::gauss(simple, 0.5), Term::gauss(whole, 0.5)], LAMBDA);
        if scales.ranks_edges() && !scales.backbones {
            let backbones = self.bank(Scales { backbones: true, ..scales.clone() });
            self.offer_ridge(1, &[Term::gauss(backbones, 1.0)], LAMBDA);
        }
    }

    /// Offers the view `bank` together with the exact counts of labelled neighbourhoods. With
    /// several label columns, as in molecules, that is usually better than the bank alone.
    fn offer_neighborhoods(&mut self, bank: usize, scales: &Scales) {
        let reads = Contents { node_labels: scales.node_labels.clone(), ..Contents::default() };
        let roots = self.view(Descriptor::Neighborhoods { reads: reads.clone(), roots: true });
        if self.targets.task() == Task::Classify {
            return self.offer(0, &[Term::laplace(bank, 0.5), Term::laplace(roots, 0.5)], Bank::C);
        }
        self.offer(0, &[Term::laplace(bank, 1.0), Term::linear(roots, 1.0)], Bank::C);
        // A target that is a plain sum over the nodes is linear only in the counts themselves. The
        // roots stay, as the sample on which candidates are judged is small enough to underrate them.
        let counts = self.view(Descriptor::Neighborhoods { reads, roots: false });
        let kernel =
            [Term::laplace(bank, 1.0), Term::linear(roots, 0.5), Term::linear(counts, 2.0)];
        self.offer(1, &kernel, Bank::C);
    }

    /// Offers the named edges, and the named nodes if those differ.
    pub fn offer_names(&mut self, survey: &Survey, tier: u8) {
        let [nodes, mut edges] = survey.named();
        if let Descriptor::NamedEdges { names, .. } = &mut edges {
            *names = names.suited_to(&survey.scales.weights);
        }
        for descriptor in survey.differs_in_names().then_some(nodes).into_iter().chain([edges]) {
            let view = self.view(descriptor);
            // Measured weights are noisy and need a high penalty; what is present or absent is not.
            self.offer_ridge(tier, &[Term::linear(view, 1.0)], 1.0);
            if self.targets.task() == Task::Classify && self.options.c.is_none() {
                self.offer_ridge(tier, &[Term::linear(view, 1.0)], 0.01);
            }
            self.offer_ridge(tier, &[Term::gauss(view, 1.0)], LAMBDA);
        }
    }

    fn bank(&mut self, scales: Scales) -> usize {
        self.view(Descriptor::Bank { seed: self.options.seed, scales })
    }

    /// Adds a view, and gives its index.
    fn view(&mut self, descriptor: Descriptor) -> usize {
        self.descriptors.push(descriptor);
        self.descriptors.len() - 1
    }

    /// Adds `kernel` with ridge, which beats the SVM's vote of pairs on continuous data. `lambda`
    /// is the penalty for classes. Only a given C still means an SVM.
    fn offer_ridge(&mut self, tier: u8, kernel: &[Term], lambda: f64) {
        match (self.targets.task(), self.options.c) {
            (Task::Classify, None) => self.candidates.push(Candidate {
                kernel: kernel.into(),
                fit: Fit::Ridge { lambda },
                tier,
            }),
            _ => self.offer(tier, kernel, Bank::C),
        }
    }

    /// Adds `kernel` with the learners that suit the targets; `c` is the cost that suits it.
    fn offer(&mut self, tier: u8, kernel: &[Term], c: f64) {
        let classes = self.targets.names().iter().map(|target| target.classes.len()).max();
        let fit = match (classes.unwrap_or(0), self.options.c) {
            (0, _) => return self.candidates.extend(Candidate::ridges(kernel, tier)),
            (_, Some(c)) => Fit::Svm { c },
            (..=MOST_SVM_CLASSES, None) => Fit::Svm { c },
            _ => Fit::Ridge { lambda: LAMBDA },
        };
        self.candidates.push(Candidate { kernel: kernel.into(), fit, tier });
    }
}
