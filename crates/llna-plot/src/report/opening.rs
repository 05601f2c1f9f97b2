//! The sentence and the figures that a report opens with.

use maud::{Markup, html};

use super::data::{Report, Score};
use super::measure::Measure;
use super::target::Outcome;
use crate::draw::numbers::{counted, grouped, significant};
use crate::page::markup::{card, name};

pub(super) fn opening(report: &Report) -> Markup {
    html! {
        p.verdict { (result(report)) (verdict(report)) "." }
        p.caption {
            (counted(report.networks.len(), "network", "networks"))
            @match &report.targets[..] {
                [target] => @if let Outcome::Classes(classification) = &target.outcome {
                    " in " (counted(classification.classes.len(), "class", "classes"))
                },
                targets => { " with " (grouped(targets.len())) " targets" },
            }
            @if !report.protocol.is_empty() { " · " (report.protocol) }
        }
        div.cards { (cards(report)) }
    }
}

fn result(report: &Report) -> Markup {
    let (measure, method) = (report.measure, &report.methods[0]);
    let value = html! { b { (measure.format(method.value)) } };
    html! {
        "On networks that it had not seen, the method"
        @match (&report.targets[..], measure) {
            ([_], Measure::Accuracy) => { " named the right class " (value) " of the time" },
            ([target], _) => {
                "’s " (measure.noun())
                @if !target.name.is_empty() { " for " (name(&target.name, 40)) }
                " was " (value)
            },
            (targets, _) => {
                "’s " (measure.noun()) " averaged " (value) " over " (grouped(targets.len()))
                " targets"
            },
        }
        @if let Some(interval) = method.interval {
            " (95% interval " (measure.format_interval(interval)) ")"
        }
    }
}

/// Only an interval that lies wholly above zero counts as a lead.
fn verdict(report: &Report) -> Markup {
    let Some((baseline, _)) = report.strongest_baseline() else { return html! {} };
    html! {
        @match report.lead.map(|lead| lead.interval) {
            Some([low, _]) if low > 0.0 => { ", which " b { "beats" } },
            Some([_, high]) if high < 0.0 => { ", which is " b { "worse" } " than" },
            Some(_) => { ", and there is " b { "no evidence of a lead" } " over" },
            None => ", against",
        }
        " the strongest baseline’s " (report.measure.format(baseline.value))
    }
}

fn cards(report: &Report) -> Markup {
    let measure = report.measure;
    let interval = |text: Option<String>| html! { @if let Some(text) = text { "95%: " (text) } };
    let Score { value, interval: ends, .. } = report.methods[0];
    html! {
        @let ends = ends.map(|ends| measure.format_interval(ends));
        (card(measure.heading(), &measure.format(value), interval(ends)))
        @if let Some((baseline, lead)) = report.strongest_baseline() {
            (card("Strongest baseline", &measure.format(baseline.value), name(&baseline.name, 60)))
            @let ends = report.lead.map(|lead| lead.interval.map(|end| measure.format_lead(end)));
            @let role = if measure.is_percentage() { "Lead, in points" } else { "Lead" };
            (card(role, &measure.format_lead(lead), interval(ends.map(|ends| ends.join(" to ")))))
        }
        @if let Some(test) = report.permutations {
            @let shuffles = counted(test.permutations, "shuffle", "shuffles");
            (card("p-value", &significant(test.p_value, 2), html! { "from " (shuffles) }))
        }
    }
}
