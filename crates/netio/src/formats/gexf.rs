//! GEXF. Nested nodes join the graph, and a dynamic graph is the union over all times.

use super::declared::Declared;
use super::xml::{self, Element, Xml};
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::network::Network;
use crate::options::ReadOptions;

struct Reader<'a> {
    found: Declared<'a>,
    /// The ids of the attributes that hold node labels and weights.
    label_id: Option<String>,
    weight_id: Option<String>,
    default_label: Option<String>,
    graphs: usize,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Parsed<Network> {
    let found = Declared::new(text, 0, options);
    let mut reader =
        Reader { found, label_id: None, weight_id: None, default_label: None, graphs: 0 };
    xml::parse(text, "gexf", |xml, root| reader.read_inside(xml, root, None))?;
    reader.found.finish()
}

/// The value of an `attvalue` element, if it is for the attribute `wanted`.
fn value_for(element: &Element, wanted: Option<&str>) -> Parsed<Option<String>> {
    let Some(wanted) = wanted.filter(|_| element.name() == "attvalue") else { return Ok(None) };
    let [key, id, value] = element.attributes(["for", "id", "value"])?;
    Ok(value.filter(|_| key.or(id).as_deref() == Some(wanted)).map(Into::into))
}

impl Reader<'_> {
    /// Reads the content of `parent`, which is the element of `node` if that is given.
    fn read_inside(&mut self, xml: &mut Xml, parent: &Element, node: Option<u32>) -> Parsed<()> {
        while let Some(element) = xml.next_in(parent)? {
            match element.name() {
                "graph" => {
                    self.graphs += 1;
                    if self.graphs > 1 {
                        return Err(Fault::new("a GEXF file holds one graph, but here is another"));
                    }
                    let [kind] = element.attributes(["defaultedgetype"])?;
                    self.found.builder.directed |= kind.as_deref() == Some("directed");
                }
                "attributes" => self.read_attributes(xml, &element)?,
                "node" => self.read_node(xml, &element)?,
                "edge" => self.read_edge(xml, &element)?,
                _ => {
                    if let Some((node, label)) =
                        node.zip(value_for(&element, self.label_id.as_deref())?)
                    {
                        self.found.builder.label(node, &label);
                    }
                }
            }
        }
        Ok(())
    }

    fn read_attributes(&mut self, xml: &mut Xml, list: &Element) -> Parsed<()> {
        let of_edges = list.attributes(["class"])?[0].as_deref() == Some("edge");
        while let Some(attribute) = xml.next_in(list)? {
            let [id, title] = attribute.attributes(["id", "title"])?;
            let title = title.unwrap_or_default();
            if of_edges && title.eq_ignore_ascii_case("weight") {
                self.weight_id = id.map(Into::into);
            } else if !of_edges && self.found.builder.labels_by(&title) {
                self.label_id = id.map(Into::into);
                while let Some(child) = xml.next_in(&attribute)? {
                    if child.name() == "default" {
                        self.default_label = Some(xml.text(&child)?.into());
                    }
                }
            }
        }
        Ok(())
    }

    fn read_node(&mut self, xml: &mut Xml, element: &Element) -> Parsed<()> {
        let [id, caption] = element.attributes(["id", "label"])?;
        let node = self.found.declare(id.as_deref())?;
        let caption = caption.filter(|_| self.found.builder.labels_by("label"));
        if let Some(label) = self.default_label.as_deref().or(caption.as_deref()) {
            self.found.builder.label(node, label);
        }
        self.read_inside(xml, element, Some(node))
    }

    fn read_edge(&mut self, xml: &mut Xml, element: &Element) -> Parsed<()> {
        let [source, target, kind, mut value] =
            element.attributes(["source", "target", "type", "weight"])?;
        self.found.builder.directed |= kind.as_deref() == Some("directed");
        while let Some(child) = xml.next_in(element)? {
            value = value_for(&child, self.weight_id.as_deref())?.map(Into::into).or(value);
        }
        self.found
            .edge([source.as_deref(), target.as_deref()], value.as_deref().map(weight).transpose()?)
    }
}
