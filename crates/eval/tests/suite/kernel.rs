use std::sync::atomic::{AtomicUsize, Ordering};

use llna_eval::{Classifier, EXACT_KERNEL_ROWS, Folds, Learner, Rows, RowsError, Stop};
use ndarray::{Array2, ArrayView1, s};

use crate::data::{Data, agreement, clouds, evaluate, kernel};

/// Σ d/σ over two equal blocks, straight from the definition.
fn exponents(rows: &Array2<f64>) -> Array2<f64> {
    let (count, half) = (rows.nrows(), rows.ncols() / 2);
    let length = |vector: ArrayView1<f64>| vector.dot(&vector).sqrt();
    let [first, second] = [0..half, half..rows.ncols()].map(|block| {
        let block = rows.slice(s![.., block]);
        let distances = Array2::from_shape_fn((count, count), |(a, b)| {
            length((&block.row(a) - &block.row(b)).view())
        });
        let sigma = (distances.mapv(|d| d * d).sum() / (count * (count - 1)) as f64).sqrt();
        distances / sigma
    });
    first + second
}

fn uneven_blocks(sizes: &[usize]) -> Data {
    let mut data = clouds(sizes, 70, 0.15, 1);
    data.rows.slice_mut(s![.., 35..]).mapv_inplace(|value| 1e3 * value + 1e7);
    data
}

#[test]
fn neighbours_are_the_nearest_by_the_definition() {
    let data = uneven_blocks(&[40, 45]);
    let expected = exponents(&data.rows);
    for (row, prediction) in data.fit(&kernel(70)).predict(&data.rows).unwrap().iter().enumerate() {
        let mut sorted = expected.row(row).to_vec();
        sorted.sort_by(f64::total_cmp);
        assert_eq!((prediction.neighbors[0].row, prediction.neighbors[0].distance), (row, 0.0));
        assert_eq!(prediction.neighbors.len(), 5);
        for (neighbor, nearest) in prediction.neighbors.iter().zip(sorted) {
            assert!((neighbor.distance - nearest).abs() < 1e-3);
            assert!((neighbor.distance - expected[[row, neighbor.row]]).abs() < 1e-3);
            assert_eq!(neighbor.class, data.classes[neighbor.row]);
        }
    }
}

/// linfa takes no precomputed kernel, but the rows of a Cholesky factor have it as their products.
#[cfg(feature = "linfa")]
#[test]
fn decision_values_are_those_of_linfa_on_the_same_kernel() {
    use linfa::prelude::*;
    let data = uneven_blocks(&[70, 50]);
    let values = exponents(&data.rows).mapv(|exponent| (-exponent).exp());
    let mut factor = Array2::<f64>::zeros(values.dim());
    for (row, column) in (0..120).flat_map(|row| (0..=row).map(move |column| (row, column))) {
        let rest = values[[row, column]] - factor.row(row).dot(&factor.row(column));
        factor[[row, column]] =
            if row == column { rest.sqrt() } else { rest / factor[[column; 2]] };
    }
    let targets = data.classes.iter().map(|&class| class == 0).collect::<ndarray::Array1<_>>();
    let dataset = Dataset::new(factor, targets);
    for c in [1.0, 10.0] {
        let params = linfa_svm::Svm::<f64, bool>::params().linear_kernel().pos_neg_weights(c, c);
        let svm = params.fit(&dataset).unwrap();
        let ours = data.fit(&Learner::Kernel { c, blocks: vec![0..35, 35..70] });
        let ours = ours.predict(&data.rows).unwrap();
        for (row, prediction) in dataset.records.rows().into_iter().zip(ours) {
            assert!((svm.weighted_sum(&row) - svm.rho - prediction.scores[0]).abs() < 3e-3);
        }
    }
}

#[test]
fn cross_validation_equals_training_without_the_test_rows() {
    let data = uneven_blocks(&[130, 90, 50, 7]);
    for blocks in [vec![], vec![0..35, 35..70], vec![0..10, 5..35, 35..70]] {
        let (folds, learner) = (data.folds(5), Learner::Kernel { c: 10.0, blocks });
        let shared = data.cross_predictions(&folds, &learner);
        assert!(agreement(&shared, &data.classes) < 0.9);
        assert!(agreement(&shared, &data.isolated_predictions(&folds, &learner)) >= 0.995);
    }
}

/// Copies of the points of a square lattice, made on demand.
/// The class is a disc, which no line separates.
struct Lattice {
    side: usize,
    copies: usize,
    reads: AtomicUsize,
}

impl Lattice {
    fn point(&self, index: usize) -> [f64; 2] {
        [index / self.side, index].map(|step| (step % self.side) as f64 / self.side as f64 - 0.5)
    }

    fn classes(&self) -> Vec<usize> {
        let class = |[x, y]: [f64; 2]| usize::from(x.hypot(y) < 0.35);
        (0..self.len()).map(|index| class(self.point(index))).collect()
    }
}

impl Rows for Lattice {
    fn len(&self) -> usize {
        self.side * self.side * self.copies
    }

    fn width(&self) -> usize {
        2
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        self.reads.fetch_add(indices.len(), Ordering::Relaxed);
        for (&index, out) in indices.iter().zip(out.chunks_mut(2)) {
            out.copy_from_slice(&self.point(index));
        }
        Ok(())
    }
}

#[test]
fn many_rows_are_approximated_and_read_about_once() {
    let lattice = |side, copies| Lattice { side, copies, reads: AtomicUsize::new(0) };
    let (rows, others) = (lattice(36, EXACT_KERNEL_ROWS / 36 / 36 + 1), lattice(31, 1));
    let (classes, learner) = (rows.classes(), Learner::Kernel { c: 10.0, blocks: vec![] });
    let passes = || rows.reads.swap(0, Ordering::Relaxed) as f64 / rows.len() as f64;

    let tests = Folds::stratified(&classes, 10, 1, 0).unwrap().tests()[..2].to_vec();
    let result = evaluate(&rows, &classes, &Folds::given(rows.len(), tests).unwrap(), &learner);
    assert!(passes() < 1.25);
    assert!(result.accuracy > 0.99 && result.stop == Stop::Converged, "{}", result.accuracy);

    let classifier = Classifier::fit(&rows, &classes, &learner).unwrap();
    assert!(passes() < 1.25);
    crate::classifier::decode(&crate::classifier::encode(&classifier)).unwrap();
    assert!(result.approximation.is_some() && classifier.approximation() == result.approximation);
    assert!(agreement(&classifier.classify(&others).unwrap(), &others.classes()) > 0.99);
}
