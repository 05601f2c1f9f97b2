//! How well probabilities rank the rows, and whether they mean what they say.

use super::out_of_fold::FoldAnswers;
use crate::Target;

const CALIBRATION_BINS: usize = 10;

/// Rows' classes, and the probabilities that they were given while they were held out.
#[derive(Debug, Clone, PartialEq)]
pub struct Forecast {
    classes: Vec<usize>,
    /// The rows of each class index.
    sizes: Vec<usize>,
    probabilities: Vec<f64>,
}

/// Rows with similar probabilities.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct CalibrationBin {
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them for which it came true.
    pub observed: f64,
    /// Their number.
    pub rows: usize,
}

impl Forecast {
    /// Pools those of `folds` that have probabilities; `None` unless they test two classes.
    pub fn of(target: &Target, folds: &[FoldAnswers]) -> Option<Self> {
        let folds = || folds.iter().filter(|fold| !fold.answers.probabilities.is_empty());
        let classes = folds().flat_map(|fold| &fold.rows).map(|&row| target.class(row));
        let probabilities = folds().flat_map(|fold| &fold.answers.probabilities).copied();
        Self::new(classes.collect::<Option<_>>()?, probabilities.collect())
    }

    /// Takes each row's class and, row after row, each class index's probability. `None` unless
    /// they fit together and hold two classes.
    pub fn new(classes: Vec<usize>, probabilities: Vec<f64>) -> Option<Self> {
        let mut sizes = vec![0; probabilities.len().checked_div(classes.len())?];
        for &class in &classes {
            *sizes.get_mut(class)? += 1;
        }
        let fits = sizes.len() * classes.len() == probabilities.len();
        (fits && !sizes.contains(&classes.len())).then_some(Self { classes, sizes, probabilities })
    }

    /// The classes that are ranked against the rest: of two the rarer, or else the later; of more,
    /// all that were tested.
    pub fn ranked_classes(&self) -> Vec<usize> {
        match self.sizes[..] {
            [first, second] => vec![usize::from(second <= first)],
            _ => (0..self.sizes.len()).filter(|&class| self.sizes[class] > 0).collect(),
        }
    }

    /// The area under the ROC curve, as a mean over the [ranked classes](Self::ranked_classes).
    pub fn auc(&self) -> f64 {
        self.mean(|class| {
            let curve = self.roc(class);
            curve.windows(2).map(|p| (p[1][0] - p[0][0]) * (p[0][1] + p[1][1]) / 2.0).sum()
        })
    }

    /// The precision at each threshold, weighted by the recall that it adds; a mean as for the AUC.
    pub fn average_precision(&self) -> f64 {
        self.mean(|class| {
            let counts = self.counts(class);
            let steps =
                counts.windows(2).map(|p| (p[1][1] - p[0][1]) * p[1][1] / (p[1][0] + p[1][1]));
            steps.sum::<f64>() / self.sizes[class] as f64
        })
    }

    /// The false and the true positive rate of `class` at each threshold, from (0, 0) to (1, 1).
    pub fn roc(&self, class: usize) -> Vec<[f64; 2]> {
        let counts = self.counts(class);
        let [negatives, positives] = counts[counts.len() - 1].map(|all| all.max(1.0));
        counts.into_iter().map(|[wrong, right]| [wrong / negatives, right / positives]).collect()
    }

    /// The bins of a tenth that have rows. With two classes they go by the ranked class's
    /// probability, and otherwise by that of each row's likeliest class.
    pub fn calibration(&self) -> Vec<CalibrationBin> {
        let (ranked, mut bins) =
            (self.ranked_classes(), [CalibrationBin::default(); CALIBRATION_BINS]);
        for (&class, row) in self.classes.iter().zip(self.probabilities.chunks(self.sizes.len())) {
            let likeliest = ranked.iter().copied().max_by(|&a, &b| row[a].total_cmp(&row[b]));
            let claimed = likeliest.unwrap_or(0);
            let bin = &mut bins
                [((row[claimed] * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1)];
            bin.predicted += row[claimed];
            bin.observed += f64::from(class == claimed);
            bin.rows += 1;
        }
        let means = |CalibrationBin { predicted, observed, rows }| CalibrationBin {
            predicted: predicted / rows as f64,
            observed: observed / rows as f64,
            rows,
        };
        bins.into_iter().filter(|bin| bin.rows > 0).map(means).collect()
    }

    /// The expected calibration error: the mean gap in the bins, weighted by their rows.
    pub fn calibration_error(&self) -> f64 {
        let gap = |bin: CalibrationBin| (bin.predicted - bin.observed).abs() * bin.rows as f64;
        self.calibration().into_iter().map(gap).sum::<f64>() / self.classes.len() as f64
    }

    fn mean(&self, figure: impl Fn(usize) -> f64) -> f64 {
        let ranked = self.ranked_classes();
        ranked.iter().map(|&class| figure(class)).sum::<f64>() / ranked.len() as f64
    }

    /// The false and the true positives of `class` at each distinct threshold, highest first.
    fn counts(&self, class: usize) -> Vec<[f64; 2]> {
        let own = self.probabilities.iter().skip(class).step_by(self.sizes.len());
        let mut rows: Vec<_> = own.zip(&self.classes).map(|(&p, &its)| (p, its == class)).collect();
        rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut counts = vec![[0.0; 2]];
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            let mut next = counts[counts.len() - 1];
            tied.iter().for_each(|row| next[usize::from(row.1)] += 1.0);
            counts.push(next);
        }
        counts
    }
}
