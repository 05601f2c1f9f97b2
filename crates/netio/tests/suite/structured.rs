//! The formats that have a grammar of their own.

use netgraph::NodeLabel;
use netio::{ReadOptions, read_graph, read_graphs};

use crate::{
    Scratch, assert_error, assert_reads, assert_refuses, fixture, open, read_with, sketch,
};

const GRAPHML: &str = r#"<graphml xmlns:y="y">
  <key id="w" for="edge" attr.name="weight"><default>0</default></key>
  <key id="k" for="node" attr.name="kind"><default>C</default></key>
  <graph edgedefault="directed">
    <edge source="a" target="b &amp; c"><data key="w"> 2 </data></edge>
    <node id="a"><data key="k"><![CDATA[N]]></data></node>
    <node id="b &amp; c"><data key="shape"><y:node id="no"/></data>
      <graph><node id="inner"/><edge source="inner" target="a"/></graph>
    </node>
  </graph>
</graphml>"#;

#[test]
fn other_writers_dialects() {
    assert_reads(&[
        ("g.graphml", GRAPHML, "a-b & c inner"),
        (
            "g.gexf",
            r#"<gexf><graph><nodes><node id="a"><nodes><node id="b"/></nodes></node><node id="c"/></nodes>
            <edges><edge source="a" target="b"/><edge source="a" target="c" weight="0.0"/></edges></graph></gexf>"#,
            "a-b c",
        ),
        (
            "g.gml",
            "Creator \"x [\"\ngraph[\n# remark\nnode[id 5 graphics[id 9]]node[id 7]edge[source 5 target 7 value 2]]",
            "5-7",
        ),
        (
            "g.gml",
            "graph [ node [ id 1 label \"x\" ] node [ id 0 label \"&#945; ]\" ] edge [ source 0 target 1 ] ]",
            "x-α ]",
        ),
        (
            "g.net",
            "% remark\n*Vertices 4\n*Arcslist\n1 2 3\n*Edges :2 \"kind\"\n2 3 1 c Blue\n",
            "1-2 1-3 2-3 4",
        ),
        ("g.net", "*Vertices 3 1\n*Matrix\n1 0\n", "1-2 3"),
        (
            "g.paj",
            "*Network n\n*Vertices 2\n1 \"a a\"\n2 b\n*Arcs\n1 2\n*Partition p\n*Vertices 2\n7\n7\n",
            "a a-b",
        ),
        (
            "g.mtx",
            "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 0.5\n2 3 0\n",
            "1-2 3",
        ),
        ("g.mtx", "%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n1\n0\n", "1-3 2"),
        ("g.s6", ":Fa@x^\n", "0-1 0-2 1-2 3 4 5-6"),
        ("g.txt", "DQc\n", "0-2 0-4 1-3 3-4"),
        ("g.g6", "&DI?AO?\n", "0-2 0-4 1-3 3-4"),
        ("g.sif", "source\tinteraction\ttarget\tscore\na\tpp\tb\t3\n", "a-b"),
    ]);
}

#[test]
fn json_dialects() {
    assert_reads(&[
        (
            "g.json",
            r#"{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":0,"target":1,"value":3}]}"#,
            "a-b",
        ),
        (
            "g.json",
            r#"{"nodes":[{"id":[0, 1]},{"id":7}],"links":[{"source":[0,1],"target":7}]}"#,
            "7-[0,1]",
        ),
        ("g.json", r#"{"graph":{"nodes":["a","b"],"edges":[["a","b"]]}}"#, "a-b"),
        (
            "g.json",
            r#"{"edges":[{"from":113722211762693166526,"to":113722211762693166527}]}"#,
            "113722211762693166526-113722211762693166527",
        ),
        (
            "g.cyjs",
            r#"{"elements":[{"data":{"id":"e","source":"a","target":"b"}},{"data":{"id":"a"}},{"data":{"id":"b"}}]}"#,
            "a-b",
        ),
    ]);
}

#[test]
fn damage_is_refused() {
    let deep_xml = format!("<graphml>{}", "<a>".repeat(1000));
    let deep_gml = format!("graph [ {}", "a [ ".repeat(1000));
    assert_refuses(&[
        ("g.graphml", &deep_xml, "levels of nesting"),
        ("g.gml", &deep_gml, "levels of nesting"),
        ("g.json", &"[".repeat(100_000), "not node-link JSON"),
        ("g.graphml", "<graphml><graph>\n<node/></graph></graphml>", "line 2: a node has no id"),
        ("g.graphml", "<graphml><graph><hyperedge/></graph></graphml>", "hyperedges"),
        ("g.graphml", "<graphml><graph><node id='&big;'/></graph></graphml>", "malformed"),
        ("g.graphml", "<graphml/>", "holds no graph"),
        ("g.xml", "<?xml version='1.0'?><Error/>", "not GraphML, GEXF or SBML"),
        (
            "g.gml",
            "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]",
            "\"2\", which is not declared",
        ),
        ("g.gml", "graph [ node [ id 1 ]\nnode [ id 1 ] ]", "line 2: two nodes have the id"),
        ("g.json", "{\"links\": [\n{\"source\": 1}]}", "line 2: an edge has no target"),
        ("g.json", "{\"accuracy\": 1}", "no \"edges\" or \"links\""),
        ("g.net", "*Vertices 2\n*Edges\n0 1\n", "line 3: expected a node from 1 to 2"),
        ("g.net", "*Vertices 2\n1 a\n", "truncated"),
        ("g.net", "*Vertices 2\n*Matrix\n0 1\n", "4 values, 2 found"),
        ("g.net", "*Vertices 90000000\n*Edges\n", "promises 90000000 nodes"),
        (
            "g.mtx",
            "%%MatrixMarket matrix coordinate pattern general\n2 2 99999999999\n1 2\n",
            "1 found",
        ),
        ("g.mtx", "%%MatrixMarket matrix array real general\n900000 900000\n1\n", "1 found"),
        ("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2\n", "not square"),
        ("g.s6", ":~~~~~~~~\n", "more than the limit"),
        ("g.sif", "a b\n", "has no target"),
        ("g.lgl", "a 1\n", "line 1: expected \"# name\""),
    ]);
}

#[test]
fn a_named_attribute_gives_node_labels() {
    let by = |name: &str| ReadOptions { node_labels: vec![name.into()], ..ReadOptions::default() };
    for (name, text) in [
        ("g.graphml", GRAPHML),
        (
            "g.gml",
            "graph [ node [ id 2 kind \"C\" ] node [ id 0 kind \"N\" ] node [ id 1 kind \"C\" ] ]",
        ),
        (
            "g.json",
            r#"{"nodes":[{"id":0,"kind":"N"},{"id":1,"kind":"C"},{"id":2,"kind":"C"}],"edges":[]}"#,
        ),
        (
            "g.net",
            "*vertices 3\n1 a 0 0 box kind N\n2 b 0 0 box kind C\n3 c 0 0 box kind C\n*edges\n",
        ),
        (
            "g.gexf",
            r#"<gexf><graph><attributes class="node"><attribute id="0" title="kind"><default>C</default></attribute></attributes>
            <nodes><node id="a"><attvalues><attvalue for="0" value="N"/></attvalues></node><node id="b"/><node id="c"/></nodes></graph></gexf>"#,
        ),
    ] {
        let graph = read_with(name, text, &by("kind")).unwrap().graph;
        assert_eq!(graph.labels().unwrap(), ["N", "C", "C"].map(NodeLabel::of), "{name}");
        assert_eq!(read_with(name, text, &ReadOptions::default()).unwrap().graph.labels(), None);
        assert_error(read_with(name, text, &by("colour")), "no node has the attribute \"colour\"");
    }
}

#[test]
fn several_graphs_are_never_cut_to_the_first() {
    let graphml = "<graphml><graph><node id='a'/></graph><graph><node id='a'/><node id='b'/></graph></graphml>";
    let scratch = Scratch::with(&[("two.graphml", graphml), ("two.g6", "@\nA_\n")]);
    for path in ["two.graphml", "two.g6"].map(|name| scratch.path(name)) {
        assert_error(read_graph(&path, &ReadOptions::default()), "holds 2 networks");
        assert_eq!(read_graphs(&path, &ReadOptions::default()).unwrap().len(), 2);
        let second = open(path).unwrap().load(1).unwrap();
        assert_eq!((&*second.name, second.graph.node_count()), ("two_2", 2));
    }
}

#[test]
fn sbml_links_substrates_to_products() {
    let model = std::fs::read_to_string(fixture("glycolysis.xml")).unwrap();
    let network = |text: &str, merge_compartments, dropped: &[&str]| {
        let drop_metabolites = dropped.iter().map(|&name| name.into()).collect();
        let options =
            ReadOptions { merge_compartments, drop_metabolites, ..ReadOptions::default() };
        sketch(&read_with("model.xml", text, &options).unwrap()).replace("M_", "")
    };
    assert_eq!(
        network(&model, false, &[]),
        "adp_c-atp_c adp_c-glc_c atp_c-g6p_c g6p_c-glc_c glc_c-glc_e"
    );
    assert_eq!(network(&model, true, &[]), "adp-atp adp-glc atp-g6p g6p-glc");
    assert_eq!(network(&model, false, &["atp", "M_adp_c"]), "g6p_c-glc_c glc_c-glc_e");
    assert_eq!(network(&model, true, &["glucose 6-phosphate", "ADP"]), "atp glc");
    let opaque_ids = model.replace("_c\"", "1\"").replace("_e\"", "2\"");
    assert_eq!(network(&opaque_ids, true, &["ATP", "ADP"]), "Glucose-Glucose 6-phosphate");
}
