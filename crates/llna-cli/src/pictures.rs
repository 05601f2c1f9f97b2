//! From a network to what pictures show of it.

use anyhow::Result;
use llna::explain::Explanation;
use llna::files::Network;
use llna::{Answer, TargetName};
use llna::{Evolution, Graph, Run};
use llna_plot::{Patterns, ScoredNetwork, percent, significant};

/// The kept rows of one run, from `start` or else the first random one, with nodes by degree.
pub fn patterns(
    graph: &Graph,
    evolution: &Evolution,
    start: Option<Vec<bool>>,
) -> Result<Patterns> {
    let run = Run::new(graph, evolution, start)?;
    Ok(run.picture(|steps, degrees, cell| Patterns::from_fn(steps, degrees, cell))?)
}

/// A network with the scores of its `explanation`, under its name and the model's answer.
pub fn scored_network(
    network: &Network,
    is_molecule: bool,
    explanation: &Explanation,
    target: &TargetName,
) -> ScoredNetwork {
    let names: Vec<String> = network.node_names.iter().map(Into::into).collect();
    // An atom is named by its element and its number.
    let element = |name: &String| name.trim_end_matches(|c: char| c.is_ascii_digit()).into();
    let meanings = match explanation.class {
        Some(class) => ["Against".into(), format!("For {}", target.classes[class])],
        None => ["Lowers".into(), format!("Raises {}", target.name)],
    };
    let mut scored = ScoredNetwork {
        title: format!("{}: {}", network.name, answer_in_words(&explanation.answer, target)),
        meanings,
        kinds: if is_molecule { names.iter().map(element).collect() } else { Vec::new() },
        names,
        scores: explanation.nodes.clone(),
        ..ScoredNetwork::default()
    };
    if explanation.edges.is_empty() {
        let (ends, data) = network.graph.to_edge_list();
        scored.edges = ends.into_iter().map(Into::into).collect();
        scored.weights = data.weights.into_iter().flatten().map(f64::from).collect();
        scored.directed = data.directed;
    } else {
        (scored.edges, scored.edge_scores) =
            explanation.edges.iter().map(|edge| (edge.ends, edge.score)).unzip();
        scored.directed = explanation.directed;
    }
    scored
}

/// A class with its probability, or a number.
pub fn answer_in_words(answer: &Answer, target: &TargetName) -> String {
    match answer {
        Answer::Number { value, .. } => significant(*value, 4),
        Answer::Class { class, probabilities, .. } => match probabilities.get(*class) {
            Some(&chance) => format!("{} ({}% likely)", target.classes[*class], percent(chance, 0)),
            None => target.classes[*class].clone(),
        },
    }
}
