//! The sampling variance of a weighted mean Σ wᵢ·lᵢ whose rows come in groups.
//!
//! It is V = G/(G − 1)·Σ_g (Σ_{i∈g} wᵢ·(lᵢ − mean))² over the G groups, but never less than with
//! each row on its own. A few groups can agree by luck, so shares also allow for an unseen group.

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_985;

/// A share is bounded, so even a class of one row needs no longer tails than so many rows give.
const FEWEST_TELLING: usize = 5;

/// One row's part in the mean.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub class: usize,
    /// wᵢ; they add up to 1.
    pub weight: f64,
    /// wᵢ·(lᵢ − mean).
    pub influence: f64,
}

pub(super) struct Clusters {
    pub variance: f64,
    /// Kish's effective number of groups, which is less than their count if weights are unequal.
    pub effective: f64,
    /// The same for rows.
    pub effective_rows: f64,
    /// One over the number of classes.
    pub chance: f64,
    /// From 0, if every group holds all classes evenly, to 1 if each holds one.
    purity: f64,
    /// How many observations the variance rests on.
    observations: usize,
}

impl Clusters {
    pub fn of(terms: impl Iterator<Item = Term>, groups: Option<&[usize]>) -> Self {
        let group = |row: usize| groups.and_then(|groups| groups.get(row).copied()).unwrap_or(row);
        let tested = terms.enumerate().filter(|(_, term)| term.weight > 0.0);
        let mut rows: Vec<_> = tested.map(|(row, term)| (group(row), term)).collect();
        rows.sort_by_key(|(group, term)| (*group, term.class));
        let sum = |rows: &[(usize, Term)], part: fn(&Term) -> f64| -> f64 {
            rows.iter().map(|row| part(&row.1)).sum()
        };
        let (mut count, mut weights, mut squares, mut alike) = (0, 0.0, 0.0, 0.0);
        for own in rows.chunk_by(|a, b| a.0 == b.0) {
            let weight = sum(own, |term| term.weight);
            count += 1;
            weights += weight * weight;
            squares += sum(own, |term| term.influence).powi(2);
            // The chance that two rows of one group are of one class.
            let classes = own.chunk_by(|a, b| a.1.class == b.1.class);
            alike +=
                classes.map(|rows| sum(rows, |term| term.weight).powi(2)).sum::<f64>() / weight;
        }
        let mut classes = Vec::from_iter(rows.iter().map(|row| row.1.class));
        classes.sort_unstable();
        classes.dedup();
        let chance = 1.0 / classes.len() as f64;
        let clustered = squares * count as f64 / (count.max(2) - 1) as f64;
        // Where a few rows of a rare class hold half the weight, they make the variance (Welch 1947).
        let row_weights = sum(&rows, |term| term.weight.powi(2));
        let telling = row_weights.powi(2) / sum(&rows, |term| term.weight.powi(4));
        Self {
            variance: clustered.max(sum(&rows, |term| term.influence.powi(2))),
            effective: f64::recip(weights),
            effective_rows: row_weights.recip(),
            chance,
            purity: if classes.len() > 1 { (alike - chance) / (1.0 - chance) } else { 1.0 },
            observations: count.min((telling.round() as usize).max(FEWEST_TELLING)),
        }
    }

    /// The variance that one more group would add to a share if the method failed on it. A group
    /// of one class could then be all wrong, while a mixed one only loses the `advantage` over chance.
    pub fn unseen(&self, advantage: f64) -> f64 {
        (self.purity + (1.0 - self.purity) * advantage * advantage) / self.effective.powi(2)
    }

    /// The 97.5% quantile of Student's t: tabulated, then by Fisher's series.
    pub fn quantile(&self) -> f64 {
        match self.observations {
            ..=2 => 12.706,
            3 => 4.303,
            4 => 3.182,
            5 => 2.776,
            observations => {
                let v = (observations - 1) as f64;
                Z + 2.372_271 / v + 2.822_499 / (v * v) + 2.555_850 / (v * v * v)
            }
        }
    }
}
