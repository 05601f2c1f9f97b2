//! Numbers as readers like them.

/// `count` with commas between the thousands.
pub(crate) fn grouped(count: impl ToString) -> String {
    let mut text = count.to_string();
    for position in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(position, ',');
    }
    text
}

/// `fraction` as a percentage, without the sign. Only none reads 0, and only all reads 100.
pub fn percent(fraction: f64, decimals: usize) -> String {
    let least = 0.1f64.powi(decimals as i32);
    match 100.0 * fraction {
        value if value > 0.0 && value < least => format!("<{least:.decimals$}"),
        value if value < 100.0 && value >= 100.0 - least / 2.0 => {
            format!(">{:.decimals$}", 100.0 - least)
        }
        value => format!("{value:.decimals$}"),
    }
}

/// A count with its noun, as in "1 class" and "1,200 classes".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// `value` with `digits` significant digits, or all those before the point if they are more.
pub fn significant(value: f64, digits: i32) -> String {
    let size = value.abs();
    let text = if size == 0.0 {
        "0".into()
    } else if (1e-4..1e9).contains(&size) {
        let decimals = (digits - 1 - size.log10().floor() as i32).max(0) as usize;
        format!("{value:.decimals$}")
    } else {
        format!("{value:.0$e}", digits as usize - 1)
    };
    text.replace('-', "−")
}

/// The least and the greatest of `values`.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.into_iter().fold([f64::MAX, f64::MIN], widen)
}

/// The range of `values` with some room at both ends, even if they are all equal.
pub(crate) fn padded(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let [low, high] = extent(values);
    let least = 1e-9 * low.abs().max(1e-90);
    let room = if high - low > least { 0.04 * (high - low) } else { low.abs().max(1.0) };
    [low - room, high + room]
}

/// The smallest of 1, 2 and 5 times a power of ten that cuts `span` into at most `parts`.
pub(crate) fn round_step(span: f64, parts: u32) -> f64 {
    let least = span / f64::from(parts);
    let power = 10f64.powi(least.log10().floor() as i32);
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps.into_iter().find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

/// A label on an axis.
pub(crate) struct Tick {
    /// From 0 at the axis' start to 1 at its end.
    pub(crate) position: f64,
    pub(crate) label: String,
}

/// Ticks at round numbers, which cut the range into at most `parts`.
pub(crate) fn round_ticks([low, high]: [f64; 2], parts: u32) -> Vec<Tick> {
    let step = round_step(high - low, parts);
    let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    let first = (low / step - 1e-9).ceil();
    let values = (0..=parts).map(|index| (first + f64::from(index)) * step);
    let tick = |value: f64| {
        let label = if decimals > 5 || value.abs() >= 1e7 {
            format!("{value:.1e}")
        } else {
            format!("{value:.decimals$}")
        };
        Tick { position: (value - low) / (high - low), label: label.replace('-', "−") }
    };
    values.map(tick).filter(|tick| tick.position <= 1.0 + 1e-9).collect()
}

/// `count` indices below `len`, evenly spaced from the first to the last; all, if there are no more.
pub(crate) fn evenly(len: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
    let count = count.min(len) as u64;
    (0..count).map(move |index| (index * (len as u64 - 1) / (count - 1).max(1)) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_both_ends() {
        let labels = |range, parts| -> Vec<_> {
            round_ticks(range, parts).into_iter().map(|tick| tick.label).collect()
        };
        assert_eq!(labels([-1.0, 1.0], 4), ["−1.0", "−0.5", "0.0", "0.5", "1.0"]);
        assert_eq!(labels([0.0, 0.3], 3), ["0.0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels([20.0, 349.0], 5), ["100", "200", "300"]);
    }

    #[test]
    fn rounding_hides_no_mistake() {
        let texts = [0.0, 1e-6, 0.5, 0.99999, 1.0].map(|fraction| percent(fraction, 1));
        assert_eq!(texts, ["0.0", "<0.1", "50.0", ">99.9", "100.0"]);
    }

    #[test]
    fn significant_digits_keep_the_whole_part() {
        let texts = [0.0, -0.012345, 1.5, 1987.4, 3e-7].map(|value| significant(value, 3));
        assert_eq!(texts, ["0", "−0.0123", "1.50", "1987", "3.00e−7"]);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [7, 999, 1000, 200_000, 1_234_567].map(grouped).join(" "),
            "7 999 1,000 200,000 1,234,567"
        );
    }
}
