use llna_eval::Learner;
use llna_eval::metric::{Map, Metric};
use ndarray::{Array2, array};

use crate::data::clouds;

fn map(rows: &Array2<f64>, learner: &Learner) -> Map {
    Metric::new(rows, &learner.views(rows.ncols())).unwrap().map()
}

#[test]
fn rows_on_a_plane_keep_their_distances() {
    let plane = clouds(&[40, 40], 2, 2.0, 1).rows;
    let rows = plane.dot(&array![[1.0, 2.0, 0.0, -1.0], [0.0, 1.0, 1.0, 3.0]]) + 100.0;
    let Map { points: places, variance_explained: [first, second] } =
        map(&rows, &Learner::Kernel { c: 1.0, blocks: vec![] });
    assert!(first > second && (first + second - 1.0).abs() < 1e-4);
    let ratio = |a: usize, b: usize| {
        let difference = &rows.row(a) - &rows.row(b);
        let mapped = (places[a][0] - places[b][0]).hypot(places[a][1] - places[b][1]);
        mapped / difference.dot(&difference).sqrt()
    };
    assert!((1..79).all(|row| (ratio(row, row + 1) / ratio(0, 1) - 1.0).abs() < 1e-4));
}

#[test]
fn the_first_axis_parts_two_clouds_whatever_the_columns_scales() {
    let mut data = clouds(&[900, 900], 30, 2.0, 1);
    data.rows.column_mut(0).assign(&(&clouds(&[1800], 1, 0.0, 2).rows.column(0) * 1e6));
    let places = map(&data.rows, &Learner::linear()).points;
    for (place, &class) in places.iter().zip(&data.classes) {
        assert_eq!(place[0] * places[0][0] > 0.0, class == 0);
    }
}

#[test]
fn rows_without_spread_map_to_one_point() {
    for count in [1, 5] {
        let places = map(&Array2::from_elem((count, 3), 0.1), &Learner::linear()).points;
        assert_eq!(places, vec![[0.0; 2]; count]);
    }
}
