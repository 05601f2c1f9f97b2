//! What happened in the folds: the method's choices, the groups, and networks that look the same.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::data::{Choice, Report, TwinHandling};
use crate::draw::numbers::{counted, grouped};
use crate::page::markup::name;
use crate::page::table::{Cell, Table};

const MAX_CHOICES: usize = 30;
const MAX_GROUPS: usize = 200;
const MAX_TWIN_SETS: usize = 50;
const MAX_TWINS_A_SET: usize = 8;

pub(super) fn choices(report: &Report) -> Option<Markup> {
    report.choices.first()?;
    let total = grouped(report.choices.iter().map(|choice| choice.folds).sum::<usize>());
    let mut choices: Vec<_> = report.choices.iter().collect();
    choices.sort_by_key(|choice| Reverse(choice.folds));
    let row = |Choice { name, folds }: &Choice| {
        [Cell::name(name), Cell::number(format!("{} of {total}", grouped(folds)))]
    };
    Some(html! {
        p.caption {
            "The method chose how to look at the networks afresh in each training part, without "
            "the networks that it was then tested on. So the scores include the cost of choosing."
        }
        (Table::new(["Chosen", "Training parts"], choices.into_iter().take(MAX_CHOICES).map(row)))
    })
}

pub(super) fn groups(report: &Report) -> Option<Markup> {
    report.groups.first()?;
    let measure = report.group_measure;
    let mut groups: Vec<_> = report.groups.iter().collect();
    groups.sort_by_key(|group| Reverse(group.networks));
    let rows = groups.iter().take(MAX_GROUPS).map(|group| {
        let figures = [grouped(group.networks), measure.format(group.value)].map(Cell::number);
        [Cell::name(&group.name)].into_iter().chain(figures)
    });
    Some(html! {
        p.caption {
            "There " @if groups.len() == 1 { "is " } @else { "are " }
            (counted(groups.len(), "group", "groups")) " of related networks. "
            "A small group’s figure is rough."
            @if report.targets.len() > 1 {
                " The figures are for " (name(&report.targets[0].name, 60)) "."
            }
            @if groups.len() > MAX_GROUPS { " These are the " (MAX_GROUPS) " largest." }
        }
        (Table::new(["Group", "Networks", measure.heading()], rows))
    })
}

pub(super) fn twins(report: &Report) -> Option<Markup> {
    let twins = report.twins.as_ref()?;
    if twins.sets.is_empty() {
        return Some(html! { p.caption { "The method can tell every network from every other." } });
    }
    let mut sets: Vec<_> = twins.sets.iter().collect();
    sets.sort_by_key(|set| Reverse(set.len()));
    let members = sets.iter().map(|set| set.len()).sum::<usize>();
    Some(html! {
        p.caption {
            "Twins are networks that the method cannot tell apart. A model that has learnt one "
            "knows the other by heart. " (grouped(members)) " of the "
            (grouped(report.networks.len()))
            " networks have a twin, in " (counted(sets.len(), "set", "sets")) ". "
            @match twins.handling {
                TwinHandling::KeptTogether { ungrouped } => {
                    "The folds were drawn so that no network was tested against its own twin."
                    @if let Some(value) = ungrouped {
                        " With folds that part them, the " (report.measure.noun()) " would read "
                        b { (report.measure.format(value)) } "."
                    }
                },
                TwinHandling::AsGiven { leaked: 0 } => "None was tested against its own twin.",
                TwinHandling::AsGiven { leaked } => {
                    "The folds were not drawn to keep them together, and "
                    b { (counted(leaked, "tested network", "tested networks")) }
                    " had a twin in training, which can raise the score."
                },
            }
        }
        details open[sets.len() <= 5] {
            summary {
                "The " @if sets.len() > MAX_TWIN_SETS { (MAX_TWIN_SETS) " largest " } "sets"
            }
            ul.notes { @for set in sets.iter().take(MAX_TWIN_SETS) { li {
                @for (index, &network) in set.iter().take(MAX_TWINS_A_SET).enumerate() {
                    @if index > 0 { ", " } (name(&report.networks[network], 60))
                }
                @if set.len() > MAX_TWINS_A_SET {
                    " and " (grouped(set.len() - MAX_TWINS_A_SET)) " more"
                }
            } } }
        }
    })
}
