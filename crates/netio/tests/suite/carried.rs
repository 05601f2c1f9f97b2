//! Weights, direction, attributes and names, from the file to the graph.

use netgraph::{Direction, Label, Naming};
use netio::{Network, ReadOptions, read_graph, read_graphs};

use crate::{Scratch, assert_error, fixture, load_all, read, read_with};

/// The arcs by their names, such as `a>b=2 b-c=0.5`, sorted.
fn arcs(network: &Network) -> String {
    let (ends, data) = network.graph.to_edge_list();
    let name = |node: u32| network.node_names.get(node as usize).into_owned();
    let arc = |(at, &(u, v)): (usize, &(u32, u32))| {
        let weight = data.weights.as_ref().map_or(String::new(), |all| format!("={}", all[at]));
        format!("{}{}{}{weight}", name(u), if data.directed { '>' } else { '-' }, name(v))
    };
    let mut arcs: Vec<_> = ends.iter().enumerate().map(arc).collect();
    arcs.sort();
    arcs.join(" ")
}

#[test]
fn weights_and_declared_direction_count_by_default() {
    let market = "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 2\n3 2 -0.5\n";
    let graphml = r#"<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="directed">
        <edge source="1" target="2"><data key="w">0x1p+1</data></edge>
        <edge source="3" target="2"><data key="w">-0.5</data></edge></graph></graphml>"#;
    let gexf = r#"<gexf><graph defaultedgetype="directed"><edge source="1" target="2" weight="2"/>
        <edge source="3" target="2" weight="-.5"/></graph></gexf>"#;
    let gml = "graph [ edge [ source 1 target 2 value 2 ] edge [ source 3 target 2 weight -0.5 ] directed 1 ]";
    for text in [
        "Source,Target,Type,Weight\n1,2,Directed,2\n3,2,Directed,-0.5\n",
        "% asym signed\n1 2 2\n3 2 -0.5\n",
        "1 -> 2 2\n3 -> 2 -0.5\n",
        ",1,2,3\n1,0,2,0\n2,0,0,0\n3,0,-0.5,0\n",
        "*Vertices 3\n*Arcs\n1 2 2\n3 2 -0.5\n*Edges\n",
        r#"{"directed": true, "edges": [[1, 2, 2], {"source": 3, "target": 2, "weight": -0.5}]}"#,
        market,
        graphml,
        gexf,
        gml,
    ] {
        assert_eq!(arcs(&read("g.txt", text).unwrap()), "1>2=2 3>2=-0.5", "{text}");
    }
}

#[test]
fn direction_is_never_assumed() {
    let directed = ReadOptions { directed: true, ..ReadOptions::default() };
    for (text, plain, asked) in [
        ("1 0\n1 2\n", "0-1 1-2", "1>0 1>2"),
        ("0 1 2\n1\n2 0\n", "0-1 0-2", "0>1 0>2 2>0"),
        ("0 0 0\n1 0 0\n0 1 0\n", "0-1 1-2", "1>0 2>1"),
        ("0 1 0\n0 0 0\n0 1 0\n", "0>1 2>1", "0>1 2>1"),
        ("0 1 0\n2 0 0\n0 0 0\n", "0>1=1 1>0=2", "0>1=1 1>0=2"),
        ("1 .5 0\n.50000001 1 0\n0 0 1\n", "0-1=0.5", "0>1=0.5 1>0=0.5"),
        ("graph [ edge [ source 1 target 0 ] ]", "0-1", "0-1"),
        ("*Vertices 3\n*Edges\n1 2 5\n*Arcs\n2 3\n", "1>2=5 2>1=5 2>3=1", "1>2=5 2>1=5 2>3=1"),
    ] {
        assert_eq!(arcs(&read("g.txt", text).unwrap()), plain, "{text}");
        assert_eq!(arcs(&read_with("g.txt", text, &directed).unwrap()), asked, "{text}");
    }
}

#[test]
fn only_what_could_be_a_weight_is_one() {
    for (text, expected) in [
        ("a b 1\nb c 1\n", "a-b b-c"),
        ("1 2 1600000000\n2 3 1600000020\n1 3 1600000040\n1 4 1600000060\n", "1-2 1-3 1-4 2-3"),
        ("from,to,year\na,b,2020\n", "a-b"),
        ("from,to,distance\na,b,0\nb,c,2\n", "a-b=0 b-c=2"),
        ("from,to,weight\na,b,0.1\nb,c,NA\nc,d,0.3\nd,e,0.2\n", "a-b=0.1 b-c=0.2 c-d=0.3 d-e=0.2"),
    ] {
        assert_eq!(arcs(&read("g.txt", text).unwrap()), expected, "{text}");
    }
    let threshold = ReadOptions { min_weight: Some(0.5), ..ReadOptions::default() };
    let unknown = read_with("g.txt", "a b 0.7\nb c NA\nb d 0.6\n", &threshold).unwrap();
    assert_eq!(arcs(&unknown), "a-b=0.7 b-d=0.6");
    assert!(unknown.notes.to_string().starts_with("dropped 1 edge with no weight"));
}

#[test]
fn notes_count_the_edges_of_a_matrix_once() {
    let options = ReadOptions { min_weight: Some(-0.5), ..ReadOptions::default() };
    let network =
        read_with("g.txt", "0 -.2 -.9 NA\n-.2 0 1 0\n-.9 1 0 0\nNA 0 0 0\n", &options).unwrap();
    let starts = ["dropped 1 edge below", "kept 1 edge of negative", "left 1 pair of nodes"];
    let lines = network.notes.lines();
    assert!(
        lines.len() == 3 && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{lines:?}"
    );
}

#[test]
fn named_attributes_become_columns() {
    let names = |list: &str| list.split(',').map(String::from).collect();
    let of_edges = ReadOptions {
        edge_labels: names("bond"),
        edge_attributes: names("length"),
        ..ReadOptions::default()
    };
    let all = ReadOptions {
        node_labels: names("atom,ring"),
        node_attributes: names("x"),
        ..of_edges.clone()
    };
    let keys: String =
        ["atom", "ring", "x", "bond", "length"].map(|name| format!("<key id='{name}'/>")).concat();
    let data = |key: &str, value: &str| format!("<data key='{key}'>{value}</data>");
    let graphml = format!(
        "<graphml>{keys}<graph><node id='1'>{}{}{}</node><node id='0'>{}{}</node><edge source='0' target='1'>{}{}</edge></graph></graphml>",
        data("atom", "N"),
        data("ring", "1.0"),
        data("x", "0.5"),
        data("atom", "C"),
        data("ring", "0"),
        data("bond", "double"),
        data("length", "1.25"),
    );
    let gexf = r#"<gexf><graph><attributes class="node"><attribute id="0" title="atom"><default>C</default></attribute>
        <attribute id="1" title="ring"><default>0</default></attribute></attributes>
        <attributes class="edge"><attribute id="0" title="bond"/><attribute id="1" title="length"/></attributes>
        <node id="0"/><node id="1"><attvalue for="0" value="N"/><attvalue for="1" value="1"/><position x="0.5" y="2"/></node>
        <edge source="0" target="1"><attvalue for="0" value="double"/><attvalue for="1" value="1.25"/></edge></graph></gexf>"#;
    let json = r#"{"nodes": [{"id": 0, "atom": "C", "ring": 0}, {"id": 1, "atom": "N", "ring": 1, "x": 0.5}],
        "links": [{"source": 0, "target": 1, "bond": "double", "length": 1.25}]}"#;
    let gml = "graph [ node [ id 1 atom \"N\" ring 1 x 0.5 ] node [ id 0 atom \"C\" ring 0 ]
        edge [ source 0 target 1 bond \"double\" length 1.25 ] ]";
    let pajek = "*Vertices 2\n1 a box atom C ring 0\n2 b 0.5 0.1 box atom N ring 1\n*Edges\n1 2 1 bond double length 1.25\n";
    let tables =
        "from,to,Bond,length\n0,1,double,1.25\n\nid,label,atom,ring,x\n1,,N,1,0.5\n0,,C,0,NA\n";
    for text in [
        &graphml,
        gexf,
        json,
        gml,
        pajek,
        tables,
        "0 1 {'length': np.float64(1.25), 'bond': 'double'}\n",
    ] {
        let graph = read_with("g.txt", text, &all).unwrap().graph;
        assert_eq!(graph.edge_labels()[0].values, [Label::of("double"); 2], "{text}");
        assert_eq!((&graph.edge_numbers()[0].values[..], graph.weights()), (&[1.25; 2][..], None));
        if !text.starts_with('0') {
            let labels: Vec<_> =
                graph.node_labels().iter().map(|column| &column.values[..]).collect();
            assert_eq!(labels, [["C", "N"].map(Label::of), ["0", "1"].map(Label::of)], "{text}");
            assert_eq!(format!("{:?}", graph.node_numbers()[0].values), "[NaN, 0.5]", "{text}");
        }
        assert!(read("g.txt", text).unwrap().graph.edge_labels().is_empty());
    }
    assert_error(
        read_with("g.csv", "from,to,length\na,b,2\n", &of_edges),
        "no edge has the attribute \"bond\"",
    );
    let atoms = ReadOptions { node_attributes: names("atom"), ..ReadOptions::default() };
    assert_error(read_with("g.json", json, &atoms), "the \"atom\" \"C\" is not a number");
    let places =
        read_with("g.json", r#"{"nodes": [{"atom": [1, 2]}], "edges": []}"#, &atoms).unwrap();
    assert_eq!(places.graph.node_numbers()[1].values, [2.0]);
}

#[test]
fn text_names_are_told_from_numbering() {
    let captioned =
        r#"<gexf><graph><node id="0" label="TP53"/><node id="1" label="ATM"/></graph></gexf>"#;
    for (text, naming) in [
        ("TP53 ATM\n", Naming::Text),
        ("C00031 C00002\n", Naming::Text),
        (captioned, Naming::Text),
        ("7157 472\n", Naming::Numbers),
        ("n17 n203\n", Naming::Numbers),
        ("user1 item1\nuser2 item1\n", Naming::Numbers),
        ("(0, 0) (0, 1) {}\n", Naming::Numbers),
        ("0 1 0\n1 0 1\n0 1 0\n", Naming::Rows),
        ("V1,V2,V3\n0,1,0\n1,0,1\n0,1,0\n", Naming::Rows),
    ] {
        assert_eq!(read("g.txt", text).unwrap().graph.naming(), naming, "{text}");
    }
    assert_eq!(read("g.txt", captioned).unwrap().graph.node_key(1), Label::of("ATM").0);
    assert_eq!(read("g.txt", "30 10 0.5\n").unwrap().graph.node_keys(), Some(&[10, 30][..]));
    assert_eq!(
        read("g.txt", "0 1\n").unwrap().graph,
        netgraph::Graph::from_edges(2, [(0, 1)]).unwrap()
    );
}

#[test]
fn reactions_point_from_substrates_to_products_unless_reversible() {
    for (reversible, direction) in [("false", Direction::Out), ("true", Direction::Both)] {
        let reaction = |kind: &str, from: &str, to: &str| {
            format!("<reaction reversible='{kind}'><listOfReactants><s species='{from}'/></listOfReactants>
                <listOfProducts><s species='{to}'/></listOfProducts></reaction>")
        };
        let reactions = reaction(reversible, "a", "b") + &reaction("false", "b", "c");
        let model =
            format!("<sbml><species id='a'/><species id='b'/><species id='c'/>{reactions}</sbml>");
        assert_eq!(read("g.sbml", &model).unwrap().graph.directions().unwrap()[0], direction);
    }
}

/// The files are as NumPy and SciPy wrote them.
#[test]
fn numpy_arrays_are_matrices_or_stacks_of_them() {
    let (first, second, cycle) = ("0-1=0.5 1-2=-2", "0-2", "0>1=1 1>2=2 2>0=3");
    let cases: [(&str, &[&str]); 13] = [
        ("one.npy", &[first]),
        ("half.npy", &[first]),
        ("fortran.npy", &[cycle]),
        ("truths.npy", &[second]),
        ("first_axis.npy", &[first, second]),
        ("last_axis.npy", &[first, second]),
        ("last_axis_fortran.npy", &[first, second]),
        ("cube.npy", &[first, second, second]),
        ("named.npz", &[first, second]),
        ("stack.npz", &[first, second]),
        ("csr.npz", &[cycle]),
        ("csc.npz", &[cycle]),
        ("coo.npz", &[cycle]),
    ];
    let (scratch, plain) = (Scratch::new(), ReadOptions::default());
    for (name, expected) in cases {
        let path = fixture("numpy").join(name);
        for networks in [read_graphs(&path, &plain), load_all(path.clone())] {
            assert_eq!(networks.unwrap().iter().map(arcs).collect::<Vec<_>>(), expected, "{name}");
        }
        let bytes = std::fs::read(&path).unwrap();
        assert!(load_all(scratch.write(name, &bytes[..bytes.len() - 9])).is_err(), "{name}");
    }
    let names = |name| load_all(fixture("numpy").join(name)).unwrap().swap_remove(1).name;
    assert_eq!([names("named.npz"), names("stack.npz")], ["bob", "stack_2"]);
    assert_error(read_graph(fixture("numpy/oblong.npy"), &plain), "not square");
    assert_error(read_graph(fixture("numpy/objects.npy"), &plain), "pickled objects");
}
