//! From networks, or their features, to a study.

use std::sync::OnceLock;

use llna_core::Graph;
use ndarray::ArrayView2;
use netgraph::structural_hash;
use rayon::prelude::*;

use super::trial::{Entrant, Trial};
use super::{Protocol, Study};
use crate::copies::Copies;
use crate::networks::with_graph;
use crate::plan::Plan;
use crate::twins::{first_of_equals, repeats};
use crate::{DescribedRows, Describer, Error, Host, Networks, Options, Targets};

impl Study {
    /// Cross-validates each method of `options` on the same folds. The `targets` are
    /// [`&Classes`](crate::Classes) or [`Targets`].
    pub fn new(
        networks: &dyn Networks,
        targets: impl Into<Targets>,
        protocol: &Protocol,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let (targets, count) = (&targets.into(), networks.count());
        targets.check_count(count)?;
        protocol.check(count)?;
        let plan = |method| Plan::new(method, networks, targets, options);
        let plans: Vec<_> = options.methods()?.into_iter().map(plan).collect::<Result<_, _>>()?;
        plans.iter().for_each(|plan| plan.note_unused(&networks.contents(), options, host));

        // Topologies are hashed while the networks are at hand anyway.
        let hashes = vec![OnceLock::new(); count];
        let copies = Copies::new(count);
        let hash = |at: usize, graph: &Graph| {
            copies.observe(at, graph);
            Ok(*hashes[at].get_or_init(|| structural_hash(graph)))
        };
        let observe = |at: usize, graph: &Graph| hash(at, graph).map(drop);
        let topologies = || {
            let each = (0..count).into_par_iter().map(|at| match hashes[at].get() {
                Some(&known) => Ok(known),
                None => with_graph(networks, at, |graph| hash(at, graph)),
            });
            each.collect::<Result<Vec<_>, Error>>().map(first_of_equals)
        };
        // The paper's methods share their runs, which is worth holding their vectors for.
        let evolved =
            plans.iter().filter(|plan| plan.method.has_rule() && !options.searches_rule());
        let evolved: Vec<_> = evolved.map(|plan| plan.descriptors[0].clone()).collect();
        let matrices =
            (evolved.len() > 1).then(|| Describer::new(&evolved)?.matrices(networks, host));
        let mut matrices = matrices.transpose()?.unwrap_or_default().into_iter();
        let enter = |plan: Plan| {
            let key = plan.method.name();
            if plan.method.has_rule() && options.searches_rule() {
                return Ok(Entrant { key, plan, prepared: None, twins: topologies()? });
            }
            if let Some(matrix) = plan.method.has_rule().then(|| matrices.next()).flatten() {
                return Entrant::new(key, plan, &matrix, targets);
            }
            let rows = DescribedRows::of_all(&plan.descriptors, networks, host)?;
            Entrant::new(key, plan, &rows.observed_by(&observe), targets)
        };
        let mut entrants: Vec<_> = plans.into_iter().map(enter).collect::<Result<_, Error>>()?;
        let duplicates = Some(repeats(&topologies()?));
        entrants[0].twins = copies.join(networks, &entrants[0].twins)?;
        let names = (0..count).map(|at| networks.name(at).into()).collect();
        let study = Trial { networks: Some(networks), targets, protocol, options, host }
            .run(names, &entrants)?;
        Ok(Self { duplicates, ..study })
    }

    /// Cross-validates a ready matrix, which has a row for each of `names`. It gets the bank's
    /// learner if its `columns` are the bank's, and otherwise that of the paper's methods.
    pub fn of_features(
        features: ArrayView2<'_, f64>,
        (names, columns): (&[String], &[String]),
        targets: impl Into<Targets>,
        protocol: &Protocol,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let targets = &targets.into();
        [names.len(), features.nrows()]
            .into_iter()
            .try_for_each(|rows| targets.check_count(rows))?;
        protocol.check(names.len())?;
        let entrant = Entrant::new(
            "features",
            Plan::of_table(columns, targets, options),
            &features,
            targets,
        )?;
        Trial { networks: None, targets, protocol, options, host }.run(names.into(), &[entrant])
    }
}
