//! The pictures, decoded again.

use std::io::Cursor;

use llna_plot::{
    AccuracyMap, Histogram, Patterns, accuracy_maps_png, histograms_png, patterns_png,
};
use ndarray::{Array2, array};

type Rgb = [u8; 3];

const VIRIDIS_LOW: Rgb = [68, 1, 84];
const VIRIDIS_HIGH: Rgb = [253, 231, 37];

fn decode(file: &[u8]) -> Array2<Rgb> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let shape = (frame.height as usize, frame.width as usize);
    Array2::from_shape_vec(shape, bytes.as_chunks().0.to_vec()).unwrap()
}

/// The number of pixels of `colour`, and their mean row and column.
fn patch(picture: &Array2<Rgb>, colour: Rgb) -> (f64, [f64; 2]) {
    let (mut count, mut sums) = (0.0, [0.0; 2]);
    for ((row, column), _) in picture.indexed_iter().filter(|&(_, &pixel)| pixel == colour) {
        count += 1.0;
        sums = [sums[0] + row as f64, sums[1] + column as f64];
    }
    (count, sums.map(|sum| sum / count))
}

fn histogram(frequencies: &[f64]) -> Histogram {
    let (title, x_label) = ("Title".into(), "Value".into());
    Histogram { title, x_label, range: [-1.0, 1.0], frequencies: frequencies.into() }
}

#[test]
fn steps_run_down_and_nodes_across() {
    let densities = array![[0.5, 1.0], [0.0, 0.0]];
    let cell = |step, node| [0.0, densities[(step, node)], densities[(step, node)]];
    let patterns = Patterns::from_fn(0..2, &[1, 2], cell);
    let picture = decode(&patterns_png(&[("", &patterns.unwrap())]).unwrap());
    let (one, zero) = (patch(&picture, VIRIDIS_HIGH), patch(&picture, VIRIDIS_LOW));
    assert!((zero.0 / one.0 - 2.0).abs() < 0.01);
    assert!(one.1[0] + 100.0 < zero.1[0] && one.1[1] > zero.1[1] + 100.0);
}

#[test]
fn a_huge_run_is_sampled_from_end_to_end_and_keeps_blinking() {
    let degrees: Vec<u32> = (0..3_000_000).collect();
    let mut asked = Vec::new();
    let patterns = Patterns::from_fn(20..1420, &degrees, |step, node| {
        asked.push((step, node));
        [0.0, (step % 2) as f64, 0.0]
    });
    assert!(asked.len() <= 500 * 700 && asked.is_sorted());
    assert_eq!((asked[0], asked[499]), ((20, 0), (20, 2_999_999)));
    let title = "ünïcode/сеть/网络\n".repeat(1000);
    let picture = decode(&patterns_png(&[(title, &patterns.unwrap())]).unwrap());
    assert!(picture.len() < 2_000_000);
    assert!((patch(&picture, VIRIDIS_LOW).0 / patch(&picture, VIRIDIS_HIGH).0 - 1.0).abs() < 0.01);
}

#[test]
fn bars_of_one_column_share_a_scale() {
    let file = histograms_png(&[histogram(&[0.6, 0.0]), histogram(&[0.0, 0.2])], 1).unwrap();
    let [upper, lower] = [[0, 114, 178], [230, 159, 0]].map(|colour| patch(&decode(&file), colour));
    assert!((upper.0 / lower.0 - 3.0).abs() < 0.03);
    assert!(upper.1[0] < lower.1[0] && upper.1[1] < lower.1[1]);
}

#[test]
fn accuracies_are_placed_by_row_and_column() {
    let accuracy = array![[None, Some(0.9)], [Some(0.5), None]];
    let map = AccuracyMap { title: "Title".into(), bins: vec![20, 40], accuracy };
    let picture = decode(&accuracy_maps_png(&[map], 3).unwrap());
    let (best, worst) = (patch(&picture, VIRIDIS_HIGH).1, patch(&picture, VIRIDIS_LOW).1);
    assert!(best[0] + 100.0 < worst[0] && best[1] > worst[1] + 100.0);
}

#[test]
fn degenerate_data_is_drawn() {
    let one_cell = Patterns::from_fn(0..1, &[0], |_, _| [1.0, 0.0, 0.0]).unwrap();
    assert!(patch(&decode(&patterns_png(&[("", &one_cell)]).unwrap()), VIRIDIS_LOW).0 > 1e5);
    histograms_png(&[histogram(&[0.0]), histogram(&[1e-4; 10_000])], usize::MAX).unwrap();
    for value in [0.0, 1.0] {
        let map = AccuracyMap { title: "".into(), bins: vec![1], accuracy: array![[Some(value)]] };
        accuracy_maps_png(&[map], 1).unwrap();
    }
}

#[test]
fn bad_input_is_named() {
    let map = |bins, value| AccuracyMap { title: "".into(), bins, accuracy: array![[value]] };
    let reversed = Histogram { range: [1.0, 0.0], ..histogram(&[1.0]) };
    for (error, message) in [
        (Patterns::from_fn(0..1, &[], |_, _| [0.0; 3]).err(), "there are no nodes to draw"),
        (Patterns::from_fn(0..1, &[1], |_, _| [0.0, -1.0, 0.0]).err(), "D-TEP -1 is out of range"),
        (histograms_png(&[], 1).err(), "there are no histograms to draw"),
        (histograms_png(&[histogram(&[f64::NAN])], 1).err(), "frequency NaN is out of range"),
        (histograms_png(&[reversed], 1).err(), "the width of a histogram -1 is out of range"),
        (histograms_png(&vec![histogram(&[1.0]); 5000], 4).err(), "draw fewer panels"),
        (accuracy_maps_png(&[map(vec![20], Some(99.5))], 1).err(), "accuracy 99.5 is out of range"),
        (accuracy_maps_png(&[map(vec![20, 40], None)], 1).err(), "expected 2, found 1"),
    ] {
        assert!(error.as_ref().unwrap().to_string().ends_with(message), "{error:?}");
    }
}

#[test]
fn the_patterns_as_svg_keep_their_text_as_text() {
    let patterns = Patterns::from_fn(0..2, &[1, 2], |_, _| [0.0; 3]).unwrap();
    let file = llna_plot::patterns_svg(&[("a<b\u{7}", &patterns)]).unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    assert!(document.descendants().any(|element| element.text() == Some("a<b ")));
    assert_eq!(file.matches("<image").count(), 6, "three panels and their colour bars");
}
