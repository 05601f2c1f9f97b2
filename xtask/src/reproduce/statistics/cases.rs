//! What is simulated.

use super::population::{Groups, Population, Source};
use Groups::{Sites, Subjects, Unequal, Varying};
use Source::{Clouds, Networks, ShuffledNetworks};

/// Samples of one size from one population.
#[derive(Clone, Copy)]
pub struct Case {
    pub population: Population,
    pub size: usize,
    pub runs: usize,
}

const EVEN: &[usize] = &[1, 1];
const THREE: &[usize] = &[1, 1, 1];
const RARE: &[usize] = &[9, 1];
const NUMBERS: &[usize] = &[];

const fn case(source: Source, shares: &'static [usize], size: usize, runs: usize) -> Case {
    Case { population: Population { source, shares, groups: Groups::None }, size, runs }
}

impl Case {
    const fn in_groups(mut self, groups: Groups) -> Self {
        self.population.groups = groups;
        self
    }

    pub fn title(&self) -> String {
        let Population { source, shares, groups } = self.population;
        let source = match source {
            Clouds(0.0) => "clouds, no signal".into(),
            Clouds(signal) => format!("clouds, signal {signal}"),
            Networks => "networks".into(),
            ShuffledNetworks => "networks, no signal".into(),
        };
        let target = match shares {
            [] => "numbers".into(),
            _ => Vec::from_iter(shares.iter().map(usize::to_string)).join(":"),
        };
        let groups = match groups {
            Groups::None => String::new(),
            Sites(count) => format!(", {count} sites"),
            Varying(count) => format!(", {count} sites of varying signal"),
            Subjects(count) => format!(", {count} subjects"),
            Unequal(count) => format!(", {count} unequal sites"),
        };
        format!("{} {source}, {target}{groups}", self.size)
    }
}

pub const INTERVALS: &[Case] = &[
    case(Clouds(0.0), EVEN, 40, 400),
    case(Clouds(0.0), EVEN, 200, 400),
    case(Clouds(0.0), EVEN, 2000, 50),
    case(Clouds(1.0), EVEN, 40, 400),
    case(Clouds(1.0), EVEN, 200, 200),
    case(Clouds(1.0), EVEN, 2000, 50),
    case(Clouds(2.5), EVEN, 40, 400),
    case(Clouds(2.5), EVEN, 200, 200),
    case(ShuffledNetworks, EVEN, 40, 400),
    case(ShuffledNetworks, EVEN, 200, 200),
    case(Networks, EVEN, 40, 100),
    case(Networks, EVEN, 200, 50),
    case(Clouds(1.5), THREE, 60, 400),
    case(Clouds(0.0), RARE, 40, 400),
    case(Clouds(1.5), RARE, 40, 400),
    case(Clouds(0.0), RARE, 200, 200),
    case(Clouds(1.5), RARE, 200, 200),
    case(Clouds(0.0), EVEN, 200, 400).in_groups(Sites(5)),
    case(Clouds(1.0), EVEN, 200, 200).in_groups(Sites(5)),
    case(Clouds(2.5), EVEN, 200, 200).in_groups(Varying(5)),
    case(Clouds(1.0), EVEN, 200, 200).in_groups(Unequal(20)),
    case(Clouds(0.0), EVEN, 100, 400).in_groups(Subjects(5)),
    case(Clouds(1.0), EVEN, 100, 400).in_groups(Subjects(5)),
    case(Clouds(0.0), EVEN, 100, 400).in_groups(Subjects(10)),
    case(Clouds(1.0), EVEN, 100, 400).in_groups(Subjects(10)),
    case(Clouds(0.0), EVEN, 200, 400).in_groups(Subjects(40)),
    case(Clouds(1.0), EVEN, 200, 200).in_groups(Subjects(40)),
    case(Clouds(0.0), NUMBERS, 40, 400),
    case(Clouds(1.0), NUMBERS, 40, 400),
    case(Clouds(0.0), NUMBERS, 200, 100),
    case(Clouds(1.0), NUMBERS, 200, 100),
    case(Clouds(1.0), NUMBERS, 2000, 10),
    case(Clouds(1.0), NUMBERS, 200, 100).in_groups(Sites(5)),
    case(Networks, NUMBERS, 200, 25),
];

pub const P_VALUES: &[Case] = &[
    case(Clouds(0.0), EVEN, 40, 400),
    case(ShuffledNetworks, EVEN, 40, 400),
    case(Clouds(0.0), EVEN, 60, 400).in_groups(Subjects(20)),
    case(Clouds(0.0), EVEN, 60, 400).in_groups(Unequal(5)),
    case(Clouds(0.0), NUMBERS, 40, 400),
];

pub const PREDICTION_INTERVALS: &[Case] = &[
    case(Clouds(0.0), NUMBERS, 40, 200),
    case(Clouds(1.0), NUMBERS, 40, 200),
    case(Clouds(1.0), NUMBERS, 200, 100),
    case(Clouds(1.0), NUMBERS, 2000, 10),
    case(Clouds(1.0), NUMBERS, 200, 100).in_groups(Sites(20)),
    case(Networks, NUMBERS, 200, 10),
    case(Networks, NUMBERS, 2000, 3),
];

pub const CALIBRATION: &[Case] = &[
    case(Clouds(0.0), EVEN, 1000, 20),
    case(Clouds(1.0), EVEN, 200, 20),
    case(Clouds(1.0), EVEN, 1000, 20),
    case(Clouds(2.5), EVEN, 1000, 20),
    case(Clouds(1.5), THREE, 1000, 20),
    case(Clouds(1.5), RARE, 1000, 20),
    case(Networks, EVEN, 200, 10),
    case(Networks, EVEN, 1000, 5),
    case(Networks, THREE, 1000, 5),
];

/// 1,900 against 60.
pub const THRESHOLDS: &[Case] = &[
    case(Clouds(0.7), &[95, 3], 1960, 10),
    case(Clouds(1.5), &[95, 3], 1960, 10),
    case(Clouds(2.5), &[95, 3], 1960, 10),
    case(Networks, &[95, 3], 1960, 3),
];
