use bincode::config;
use llna_eval::{Classifier, Learner, Stop};

use crate::data::{agreement, clouds, kernel};

pub fn encode(classifier: &Classifier) -> Vec<u8> {
    bincode::serde::encode_to_vec(classifier, config::standard()).unwrap()
}

pub fn decode(bytes: &[u8]) -> Result<Classifier, bincode::error::DecodeError> {
    let config = config::standard().with_limit::<{ 1 << 20 }>();
    Ok(bincode::serde::decode_from_slice(bytes, config)?.0)
}

#[test]
fn a_stored_classifier_predicts_the_same() {
    let (train, test) =
        (clouds(&[30, 0, 30, 30], 10, 4.0, 1), clouds(&[20, 0, 20, 20], 10, 4.0, 2));
    for learner in [Learner::linear(), kernel(10)] {
        let classifier = train.fit(&learner);
        let predictions = classifier.predict(&test.rows).unwrap();
        let stored = decode(&encode(&classifier)).unwrap();
        assert_eq!(predictions, stored.predict(&test.rows).unwrap());
        assert_eq!((stored.stop(), stored.learner()), (Stop::Converged, &learner));
        assert_eq!((stored.class_count(), stored.training_rows(), stored.width()), (4, 90, 10));
        assert_eq!(agreement(&stored.classify(&test.rows).unwrap(), &test.classes), 1.0);
        for (plain, full) in stored.decide(&test.rows).unwrap().iter().zip(&predictions) {
            assert_eq!((plain.class, &plain.scores), (full.class, &full.scores));
        }
        for prediction in predictions {
            assert!(
                prediction.score > 0.0 && prediction.scores[prediction.class] == prediction.score
            );
            assert_eq!(prediction.scores.iter().filter(|&&score| score > 0.0).count(), 1);
            assert_eq!(prediction.scores[1], f64::NEG_INFINITY);
        }
    }
}

#[test]
fn a_damaged_classifier_is_refused_or_harmless() {
    let data = clouds(&[3, 3, 3], 4, 2.0, 1);
    for learner in [Learner::linear(), kernel(4)] {
        let bytes = encode(&data.fit(&learner));
        let mut refused = 0;
        for (at, flip) in (0..bytes.len()).flat_map(|at| [1, 2, 0x40, 0xff].map(|flip| (at, flip)))
        {
            let mut damaged = bytes.clone();
            damaged[at] ^= flip;
            match decode(&damaged) {
                Ok(classifier) => drop(classifier.predict(&data.rows)),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 100);
    }
}

#[test]
fn another_format_version_is_named() {
    let mut bytes = encode(&clouds(&[3, 3], 2, 2.0, 1).fit(&Learner::linear()));
    bytes[0] = 9;
    assert!(decode(&bytes).unwrap_err().to_string().contains("format version 9"));
}

#[test]
fn strangers_are_flagged_and_few_others() {
    for (width, size) in [(2, 200), (20, 15), (300, 60)] {
        let (train, fresh) = (clouds(&[size; 2], width, 1.0, 1), clouds(&[250; 2], width, 1.0, 2));
        // Copies of the training rows must not tighten the threshold.
        let train = train.select(&(0..6 * size).map(|row| row / 3).collect::<Vec<_>>());
        for learner in [Learner::linear(), kernel(width)] {
            let classifier = train.fit(&learner);
            let flagged =
                |rows| classifier.predict(&rows).unwrap().iter().filter(|p| p.novel).count();
            assert!(flagged(fresh.rows.clone()) <= 10);
            assert_eq!(flagged(&fresh.rows + 10.0), 500);
        }
    }
}

#[cfg(feature = "linfa")]
#[test]
fn linfa_traits_fit_and_predict() {
    use linfa::prelude::*;
    let data = clouds(&[20; 3], 5, 4.0, 1);
    let dataset = Dataset::new(data.rows, ndarray::Array1::from(data.classes));
    let classifier = Learner::linear().fit(&dataset).unwrap();
    let classes: ndarray::Array1<usize> = Predict::predict(&classifier, &dataset);
    assert_eq!(classes.confusion_matrix(&dataset).unwrap().accuracy(), 1.0);
}
