//! Rules, schedules, bins and starts.

use llna_core::*;

#[test]
fn every_notation_gives_the_same_rule() {
    for text in ["B3/S23", "B3-S23", "B3S23", "b3/s32", " B3/S23\r"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B3/S23");
    }
    assert!(Rule::all().step_by(37).all(|rule| rule.to_string().parse() == Ok(rule)));
}

#[test]
fn a_bad_rule_is_refused_with_its_cause() {
    for (text, cause) in [("", "begin with B"), ("B3", "no S"), ("B9/S2", "'9'"), ("B3//S", "'/'")]
    {
        assert!(text.parse::<Rule>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn eight_neighbours_give_conways_life() {
    let life: Rule = "B3/S23".parse().unwrap();
    for alive in 0..=8 {
        assert_eq!(life.next_state(8, false, alive), alive == 3);
        assert_eq!(life.next_state(8, true, alive), alive == 2 || alive == 3);
    }
}

#[test]
fn impossible_settings_are_refused() {
    assert_eq!(Schedule::new(20, 20), Err(Error::Transient { steps: 20, transient: 20 }));
    assert_eq!(Schedule::new(usize::MAX, 0), Err(Error::TooManySteps(usize::MAX)));
    assert_eq!(Bins::new(0), Err(Error::Bins(0)));
    let automaton = Automaton::new(&Graph::from_edges(3, []).unwrap());
    let short_start = automaton.census(Rule::from_index(0), &[true], Schedule::PUBLISHED);
    assert_eq!(short_start, Err(Error::StateCount { states: 1, nodes: 3 }));
}

#[test]
fn starts_are_fair_and_differ() {
    let graph = Graph::from_edges(10_000, []).unwrap();
    let starts =
        [(0, 0), (0, 1), (1, 0)].map(|(seed, index)| Starts::new(&graph, seed).deal(index));
    for (index, start) in starts.iter().enumerate() {
        let agreeing = start.iter().zip(&starts[(index + 1) % 3]).filter(|(a, b)| a == b).count();
        for count in [start.iter().filter(|&&alive| alive).count(), agreeing] {
            assert!((4800..5200).contains(&count), "{count}");
        }
    }
}

#[test]
fn patterns_of_a_path() {
    let path = Graph::from_edges(4, [(0, 1), (1, 2)]).unwrap();
    let (start, one_row) = ([true, false, false, true], Schedule::new(1, 0).unwrap());
    let (_, tep) = Automaton::new(&path).record(Rule::from_index(0), &start, one_row).unwrap();
    assert_eq!(tep.states().unwrap(), ndarray::array![[1, 0, 0, 1]]);
    assert_eq!(tep.pattern(&path, Pattern::Density).unwrap(), ndarray::array![[0., 0.5, 0., 0.]]);
    let signed = tep.pattern(&path, Pattern::StateDensity).unwrap();
    assert_eq!(signed, ndarray::array![[0., -0.5, 0., 0.]]);
}

/// Stored models and shards hold only seeds. These are the values that release 0.1.0 drew.
#[test]
fn a_seed_keeps_its_draws() {
    let mut draws = Draws::new(7);
    assert_eq!((draws.word(), draws.bit(), draws.chance(0.5)), (1021219803524665661, false, false));
    assert_eq!(draws.fraction(), 0.42720981929150526);
    assert_eq!((draws.below(3_000_000_000), draws.below_wide(5000)), (2890978565, 3619));
    let mut items = Vec::from_iter(0..16);
    draws.shuffle(&mut items);
    assert_eq!(items, [2, 3, 4, 15, 1, 9, 6, 5, 14, 0, 13, 8, 11, 10, 7, 12]);
    assert_eq!(draws.sample(&mut Vec::from_iter(0..Rule::COUNT), 3), [19210, 29947, 45080]);
}
