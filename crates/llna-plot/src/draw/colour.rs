//! Colours that colour-blind readers can tell apart.

pub(crate) type Rgb = [u8; 3];

pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const INK: Rgb = [28, 33, 40];
pub(crate) const MUTED: Rgb = [84, 93, 105];
pub(crate) const GREY: Rgb = [160, 169, 181];
pub(crate) const FAINT: Rgb = [232, 235, 239];

/// Okabe and Ito's palette, the most distinct first.
pub(crate) const CATEGORIES: [Rgb; 7] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
    [40, 40, 40],
];

/// The colour of a class or cluster.
pub(crate) fn category(index: usize) -> Rgb {
    CATEGORIES[index % CATEGORIES.len()]
}

/// A colour for each number from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) enum Ramp {
    /// White below ½, then ink.
    Binary,
    Viridis,
    BlueToRed,
    Blues,
}

impl Ramp {
    pub(crate) fn at(self, position: f64) -> Rgb {
        match self {
            Self::Binary if position < 0.5 => WHITE,
            Self::Binary => INK,
            Self::Viridis => colorous::VIRIDIS.eval_continuous(position).as_array(),
            // Without its darkest ends, which look alike in single pixels.
            Self::BlueToRed => {
                colorous::RED_BLUE.eval_continuous(0.92 - 0.84 * position).as_array()
            }
            Self::Blues => colorous::BLUES.eval_continuous(position).as_array(),
        }
    }
}

/// White or ink, whichever contrasts more with `background`.
pub(crate) fn legible_on(background: Rgb) -> Rgb {
    let [red, green, blue] = background.map(|channel| (f64::from(channel) / 255.0).powi(2));
    if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.27 { WHITE } else { INK }
}

pub(crate) fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
