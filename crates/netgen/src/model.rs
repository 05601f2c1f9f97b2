//! The models, their names and their parameters.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParameterError;
use crate::allowed::MODEL_NAMES;

/// A random network model. ⟨k⟩ is the mean degree given to [`Generator`](crate::Generator).
///
/// With serde it is a table of the name and any parameters, such as `{ model = "er" }` or
/// `{ model = "ba", alpha = 1.5 }` in TOML, read by [`Model::named`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Table", into = "Table")]
pub enum Model {
    /// `er`, Erdős-Rényi: each pair is linked with probability ⟨k⟩/N.
    Er,
    /// `ws`, Watts-Strogatz: a ring with ⟨k⟩/2 neighbours a side, in which each end of each edge
    /// may move to a random node.
    Ws {
        /// The probability that an end moves, from 0 to 1.
        rewiring: f64,
    },
    /// `ws-textbook`: the same ring, in which only one end of each edge may move.
    WsTextbook {
        /// The probability that an edge's end moves, from 0 to 1.
        rewiring: f64,
    },
    /// `ba`, Barabási-Albert: each new node links to ⟨k⟩/2 older ones, drawn with weight
    /// (links received)^α + 1.
    Ba {
        /// The exponent α, any finite number.
        alpha: f64,
    },
    /// `ba-textbook`: the same growth with weight degree^α + 1.
    BaTextbook {
        /// The exponent α, any finite number.
        alpha: f64,
    },
    /// `dm`, Dorogovtsev-Mendes: each new node links to both ends of random edges until it has
    /// ⟨k⟩/2 neighbours.
    Dm,
    /// `geo`, geographic: uniform points in the unit square, linked with probability exp(−λd) at
    /// distance d, where λ is solved for ⟨k⟩.
    Geo,
}

impl Model {
    /// The name of every model.
    pub const NAMES: [&str; 7] = MODEL_NAMES;

    /// The model called `name`, in either case. `alpha` defaults to 1 and `rewiring` to 0.1; a
    /// parameter that the model would ignore is refused.
    pub fn named(
        name: &str,
        mut alpha: Option<f64>,
        mut rewiring: Option<f64>,
    ) -> Result<Self, ParameterError> {
        let mut take_alpha = || alpha.take().unwrap_or(1.0);
        let mut take_rewiring = || rewiring.take().unwrap_or(0.1);
        let model = match name.to_ascii_lowercase().as_str() {
            "er" => Self::Er,
            "ws" => Self::Ws { rewiring: take_rewiring() },
            "ws-textbook" => Self::WsTextbook { rewiring: take_rewiring() },
            "ba" => Self::Ba { alpha: take_alpha() },
            "ba-textbook" => Self::BaTextbook { alpha: take_alpha() },
            "dm" => Self::Dm,
            "geo" => Self::Geo,
            _ => return Err(ParameterError::UnknownModel(name.into())),
        };
        match alpha.map(|_| "alpha").or(rewiring.map(|_| "rewiring")) {
            Some(parameter) => {
                Err(ParameterError::NotApplicable { model: model.name(), parameter })
            }
            None => Ok(model),
        }
    }

    /// The model's entry in [`Model::NAMES`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Er => "er",
            Self::Ws { .. } => "ws",
            Self::WsTextbook { .. } => "ws-textbook",
            Self::Ba { .. } => "ba",
            Self::BaTextbook { .. } => "ba-textbook",
            Self::Dm => "dm",
            Self::Geo => "geo",
        }
    }

    /// The attachment exponent, if the model has one.
    pub fn alpha(self) -> Option<f64> {
        match self {
            Self::Ba { alpha } | Self::BaTextbook { alpha } => Some(alpha),
            _ => None,
        }
    }

    /// The rewiring probability, if the model has one.
    pub fn rewiring(self) -> Option<f64> {
        match self {
            Self::Ws { rewiring } | Self::WsTextbook { rewiring } => Some(rewiring),
            _ => None,
        }
    }
}

/// Reads a name, with the default parameters.
impl FromStr for Model {
    type Err = ParameterError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::named(name, None, None)
    }
}

/// Writes the name and any parameter, as in `ba (alpha 1.5)`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.alpha(), self.rewiring()) {
            (name, Some(alpha), _) => write!(f, "{name} (alpha {alpha})"),
            (name, _, Some(rewiring)) => write!(f, "{name} (rewiring {rewiring})"),
            (name, ..) => f.write_str(name),
        }
    }
}

/// The stored form. A tagged enum would let `er` silently ignore an `alpha`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    model: String,
    alpha: Option<f64>,
    rewiring: Option<f64>,
}

impl TryFrom<Table> for Model {
    type Error = ParameterError;

    fn try_from(table: Table) -> Result<Self, Self::Error> {
        Self::named(&table.model, table.alpha, table.rewiring)
    }
}

impl From<Model> for Table {
    fn from(model: Model) -> Self {
        Self { model: model.name().into(), alpha: model.alpha(), rewiring: model.rewiring() }
    }
}
