//! The scores of the methods and of the targets, with their intervals.

use maud::{Markup, html};

use super::data::{Report, Score};
use super::measure::Measure;
use crate::charts::intervals::{Estimate, intervals};
use crate::draw::colour::{MUTED, Rgb, category};
use crate::draw::numbers::{counted, grouped, significant};
use crate::draw::text::abridged;
use crate::page::markup::{figure, name};
use crate::page::table::{Cell, Table};
use crate::svg::document::Svg;

/// The most rows of a figure of intervals.
const MAX_ESTIMATES: usize = 40;

pub(super) fn section(report: &Report) -> Markup {
    let scores: Vec<_> = report.methods.iter().chain(&report.baselines).collect();
    let is_baseline = |index: usize| index >= report.methods.len();
    let measures = measures(report.measure, &scores);
    let row = |(index, score): (usize, &&Score)| {
        let name = Cell::name(&score.name);
        let name = if is_baseline(index) { name.tagged("baseline") } else { name };
        [name].into_iter().chain(figures(&measures, score))
    };
    let headings = ["Method"].into_iter().chain(headings(&measures));
    let table = Table::new(headings, scores.iter().enumerate().map(row)).without_blanks();
    let colour = |index: usize| if is_baseline(index) { MUTED } else { category(0) };
    let named =
        scores.iter().enumerate().map(|(index, score)| (&*score.name, *score, colour(index)));
    let chart = chart(report.measure, named);
    let meanings = measures.iter().map(|measure| (measure.heading(), measure.meaning()));
    html! {
        p.caption {
            "Each network was predicted by a model that had not learnt from it. A baseline shows "
            "what can be had without the method."
            @if report.targets.len() > 1 { " The figures are means over the targets." }
            @if report.methods.len() > 1 { " The other sections are about the first method." }
        }
        (table)
        div.terms {
            @for (term, meaning) in &report.terms {
                p { b { (name(term, 60)) } ": " (abridged(meaning, 1000)) }
            }
        }
        div.figures {
            (figure(&chart, "scores", html! { "Each score, with its 95% interval." }))
            (lead(report))
        }
        div.terms {
            @for (term, meaning) in meanings { p { b { (term) } ": " (meaning) } }
            @if report.methods[0].interval.is_some() {
                p {
                    b { "95% interval" } ": where the figure for new networks of the same kind "
                    "probably lies. It is wide when the networks, or their groups, are few."
                }
            }
            @if let Some(test) = report.permutations {
                p {
                    b { "p-value" } ": the chance of so good a score if networks and targets were "
                    "unrelated. It is " (significant(test.p_value, 2))
                    ", from evaluating again with "
                    (counted(test.permutations, "shuffle", "shuffles")) " of the targets, which "
                    "cannot give less than 1 in " (grouped(test.permutations + 1)) "."
                }
            }
        }
    }
}

/// The table and the figure of several targets.
pub(super) fn of_targets(report: &Report) -> Markup {
    let measures = measures(report.measure, &report.target_scores.iter().collect::<Vec<_>>());
    let pairs = report.targets.iter().zip(&report.target_scores);
    let rows = pairs.clone().map(|(target, score)| {
        let first = [Cell::name(&target.name), Cell::number(grouped(target.networks()))];
        first.into_iter().chain(figures(&measures, score))
    });
    let headings = ["Target", "Networks"].into_iter().chain(headings(&measures));
    let chart =
        chart(report.measure, pairs.map(|(target, score)| (&*target.name, score, category(0))));
    let caption = html! {
        "Each target’s score, with its 95% interval."
        @if report.targets.len() > MAX_ESTIMATES { " These are the first " (MAX_ESTIMATES) "." }
    };
    html! {
        p.caption { "Each target is scored on the networks for which it is known." }
        (Table::new(headings, rows).without_blanks())
        (figure(&chart, "targets", caption))
    }
}

/// The headline measure, then every other that a score has.
fn measures(headline: Measure, scores: &[&Score]) -> Vec<Measure> {
    let mut measures = vec![headline];
    for (measure, _) in scores.iter().flat_map(|score| &score.others) {
        if !measures.contains(measure) {
            measures.push(*measure);
        }
    }
    measures
}

fn headings(measures: &[Measure]) -> impl Iterator<Item = &'static str> {
    let others = measures[1..].iter().map(|measure| measure.heading());
    [measures[0].heading(), "95% interval"].into_iter().chain(others)
}

/// The cells below [`headings`].
fn figures(measures: &[Measure], score: &Score) -> Vec<Cell> {
    let interval = score.interval.map(|interval| measures[0].format_interval(interval));
    let other = |wanted: &Measure| {
        let (measure, value) = score.others.iter().find(|(measure, _)| measure == wanted)?;
        Some(measure.format(*value))
    };
    let texts = [Some(measures[0].format(score.value)), interval].into_iter();
    let texts = texts.chain(measures[1..].iter().map(other));
    texts.map(|text| Cell::number(text.unwrap_or("–".into()))).collect()
}

fn estimate<'a>(measure: Measure, (name, score, colour): (&'a str, &Score, Rgb)) -> Estimate<'a> {
    let interval = score.interval.map(|ends| ends.map(|end| measure.plotted(end)));
    Estimate { name, value: measure.plotted(score.value), interval, colour }
}

fn chart<'a>(measure: Measure, scores: impl Iterator<Item = (&'a str, &'a Score, Rgb)>) -> Svg {
    let estimates: Vec<_> = scores.take(MAX_ESTIMATES).map(|row| estimate(measure, row)).collect();
    let unit = match measure {
        _ if measure.is_percentage() => " (%)",
        _ if measure.sign() < 0.0 => " (lower is better)",
        _ => "",
    };
    intervals(&estimates, None, &format!("{}{unit}", measure.heading()))
}

fn lead(report: &Report) -> Markup {
    let (Some(lead), Some((baseline, value))) = (report.lead, report.strongest_baseline()) else {
        return html! {};
    };
    let (measure, name) = (report.measure, format!("Over {}", baseline.name));
    let score = Score { value, interval: Some(lead.interval), ..Score::default() };
    let unit = if measure.is_percentage() { ", in points" } else { "" };
    let axis = format!("Lead in {}{unit}", measure.noun());
    let chart = intervals(&[estimate(measure, (&name, &score, category(0)))], Some(0.0), &axis);
    let caption = html! {
        "The lead over the strongest baseline, on the same networks, with its 95% interval. "
        "Only an interval wholly to the right of 0 is evidence of a lead."
    };
    figure(&chart, "lead", caption)
}
