//! One rule on one network.

mod columns;
mod layout;
mod lists;
mod relay;
mod shuffles;

use netgraph::Graph;

use crate::by_degree::ByDegree;
use crate::tep::TepRecorder;
use crate::{Census, CpuPath, Error, Rule, Schedule, Tep};
use layout::Layout;

/// A network laid out for running one rule at a time. Build it once, and run any rules and starts.
///
/// A large network is shared among the threads of the current rayon pool.
#[derive(Debug, Clone)]
pub struct Automaton {
    by_degree: ByDegree,
    wiring: Wiring,
    path: CpuPath,
}

#[derive(Debug, Clone)]
enum Wiring {
    /// For byte shuffles, while neighbours lie in few enough vectors for them to pay.
    Shuffles(Box<Layout>),
    /// Plain neighbour lists.
    Lists(Vec<u32>),
}

/// What a kernel needs for one run.
struct Run<'a, 'r> {
    by_degree: &'a ByDegree,
    /// The next state for each slot of the census.
    transitions: Vec<u8>,
    start: &'a [bool],
    schedule: Schedule,
    recorder: Option<&'a mut TepRecorder<'r>>,
}

impl Automaton {
    /// Lays `graph` out for the fastest code that this CPU runs.
    pub fn new(graph: &Graph) -> Self {
        Self::with_path(graph, CpuPath::best())
    }

    /// Lays `graph` out for `path`.
    pub fn with_path(graph: &Graph, path: CpuPath) -> Self {
        let by_degree = ByDegree::new(graph);
        let lists = by_degree.neighbor_lists(graph);
        let wiring = match Layout::new(&by_degree, &lists, path) {
            Some(layout) => Wiring::Shuffles(layout.into()),
            None => Wiring::Lists(lists),
        };
        Self { by_degree, wiring, path }
    }

    /// Runs `rule` from `start`, one state a node, in memory that does not grow with the steps.
    pub fn census(&self, rule: Rule, start: &[bool], schedule: Schedule) -> Result<Census, Error> {
        self.run(rule, start, schedule, None)
    }

    /// As [`Automaton::census`], and keeps the states too.
    pub fn record(
        &self,
        rule: Rule,
        start: &[bool],
        schedule: Schedule,
    ) -> Result<(Census, Tep), Error> {
        let mut recorder = TepRecorder::new(schedule.rows(), &self.by_degree.nodes)?;
        let census = self.run(rule, start, schedule, Some(&mut recorder))?;
        Ok((census, recorder.finish()))
    }

    fn run(
        &self,
        rule: Rule,
        start: &[bool],
        schedule: Schedule,
        recorder: Option<&mut TepRecorder<'_>>,
    ) -> Result<Census, Error> {
        let by_degree = &self.by_degree;
        Error::check_states(start.len(), by_degree.nodes.len())?;
        let mut transitions = Vec::with_capacity(by_degree.slot_count());
        for class in &by_degree.classes {
            transitions.extend((0..=class.degree).flat_map(|alive| {
                [false, true].map(|state| u8::from(rule.next_state(class.degree, state, alive)))
            }));
        }
        let run = Run { by_degree, transitions, start, schedule, recorder };
        let counts = match &self.wiring {
            Wiring::Shuffles(layout) => self.path.run(shuffles::ShuffleRun { layout, run }),
            Wiring::Lists(neighbors) => lists::evolve(neighbors, run),
        };
        Ok(Census { classes: by_degree.classes.clone(), counts })
    }
}
