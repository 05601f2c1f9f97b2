//! GraphML. Graphs nested in nodes, as yEd writes its groups, join the graph around them.

use super::declared::Declared;
use super::xml::{self, Element, Xml};
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::network::Network;
use crate::options::ReadOptions;

/// The keys that stand for one attribute. NetworkX writes a key for each type of value.
#[derive(Default)]
struct Attribute {
    keys: Vec<String>,
    default: Option<String>,
}

impl Attribute {
    #[inline]
    fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }
}

#[derive(Default)]
struct Keys {
    weight: Attribute,
    label: Attribute,
    name: Attribute,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Parsed<Vec<Network>> {
    xml::parse(text, "graphml", |xml, root| {
        let (mut keys, mut networks) = (Keys::default(), Vec::new());
        while let Some(element) = xml.next_in(root)? {
            match element.name() {
                "key" => keys.add(xml, &element, options)?,
                "graph" => {
                    let mut found = Declared::new(text, networks.len(), options);
                    read_graph(xml, &element, &keys, &mut found)?;
                    networks.push(found);
                }
                _ => xml.skip(&element)?,
            }
        }
        Ok(networks)
    })?
    .into_iter()
    .map(Declared::finish)
    .collect()
}

impl Keys {
    fn add(&mut self, xml: &mut Xml, key: &Element, options: &ReadOptions) -> Parsed<()> {
        let [id, domain, name] = key.attributes(["id", "for", "attr.name"])?;
        let id = id.unwrap_or_default();
        let name = name.as_deref().unwrap_or(&id);
        let applies_to =
            |kind| domain.as_deref().is_none_or(|domain| domain == kind || domain == "all");
        let mut default = None;
        while let Some(element) = xml.next_in(key)? {
            if element.name() == "default" {
                default = Some(xml.text(&element)?.into_owned());
            }
        }
        let roles = [
            (&mut self.weight, applies_to("edge") && name.eq_ignore_ascii_case("weight")),
            (
                &mut self.label,
                applies_to("node") && options.node_label_attribute.as_deref() == Some(name),
            ),
            (&mut self.name, applies_to("node") && name == "name"),
        ];
        for (attribute, _) in roles.into_iter().filter(|(_, fits)| *fits) {
            crate::limits::check(attribute.keys.len(), 64, "keys for one attribute")?;
            attribute.keys.push(id.to_string());
            attribute.default = default.clone().or(attribute.default.take());
        }
        Ok(())
    }
}

fn read_graph(xml: &mut Xml, graph: &Element, keys: &Keys, found: &mut Declared) -> Parsed<()> {
    found.builder.directed |= graph.attributes(["edgedefault"])?[0].as_deref() == Some("directed");
    while let Some(element) = xml.next_in(graph)? {
        match element.name() {
            "node" => read_node(xml, &element, keys, found)?,
            "edge" => read_edge(xml, &element, keys, found)?,
            "hyperedge" => return Err(Fault::new("hyperedges are not read; export plain edges")),
            _ => xml.skip(&element)?,
        }
    }
    Ok(())
}

fn read_node(xml: &mut Xml, element: &Element, keys: &Keys, found: &mut Declared) -> Parsed<()> {
    let node = found.declare(element.attributes(["id"])?[0].as_deref())?;
    if let Some(default) = &keys.label.default {
        found.builder.label(node, default);
    }
    while let Some(child) = xml.next_in(element)? {
        if child.name() == "graph" {
            read_graph(xml, &child, keys, found)?;
        } else if let [Some(key)] = child.attributes(["key"])?
            && (keys.label.has(&key) || keys.name.has(&key))
        {
            let value = xml.text(&child)?;
            if keys.label.has(&key) {
                found.builder.label(node, &value);
            }
            if keys.name.has(&key) {
                found.name(node, &value);
            }
        }
        xml.skip(&child)?;
    }
    Ok(())
}

fn read_edge(xml: &mut Xml, element: &Element, keys: &Keys, found: &mut Declared) -> Parsed<()> {
    let [source, target, directed] = element.attributes(["source", "target", "directed"])?;
    found.builder.directed |= directed.as_deref() == Some("true");
    let mut value = keys.weight.default.as_deref().map(Into::into);
    while let Some(child) = xml.next_in(element)? {
        if child.attributes(["key"])?[0].as_ref().is_some_and(|key| keys.weight.has(key)) {
            value = Some(xml.text(&child)?);
        }
        xml.skip(&child)?;
    }
    found.edge([source.as_deref(), target.as_deref()], value.as_deref().map(weight).transpose()?)
}
