//! Files that look like something else: each is read rightly, or refused with a way out.

use std::fs;

use netio::{Dataset, DatasetOptions, Format, Hint, Network, ReadOptions, read_graphs};

use crate::{
    Scratch, assert_error, assert_reads, assert_refuses, fixture, load_all, read, read_with, sketch,
};

fn columns(list: &str) -> ReadOptions {
    ReadOptions { columns: list.split(',').map(String::from).collect(), ..ReadOptions::default() }
}

fn format(format: Format) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}

/// The options that the first hint of `error` stands for.
fn following(error: &netio::Error) -> Option<ReadOptions> {
    match error.message().hints().next()? {
        Hint::Columns(list) => Some(columns(list)),
        Hint::Format(chosen) => Some(format(*chosen)),
        _ => None,
    }
}

#[test]
fn every_listed_file_is_read_rightly_or_refused_as_it_may_be() {
    // The files that are refused, and a part of each one's error.
    let refused = [
        ("node-table.csv", "a table of nodes"),
        ("time-first.dat", "choose the columns 2,3"),
        ("two-mode-matrix.csv", "the format twomode"),
        ("gephi-adjlist.csv", "the format adjlist"),
        ("count-line.txt", "could count 4 nodes and 3 edges"),
        ("pandas-header.csv", "could be headings"),
        ("nx_spaces.edgelist", "names hold spaces"),
        ("igraph.dot", "Graphviz DOT"),
        ("yed.tgf", "Trivial Graph Format"),
    ];
    let table = fs::read_to_string(fixture("forms/misread/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 34);
    for row in table.lines().skip(1) {
        let [name, setting, networks, nodes, edges, refusal, _] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let min_weight = setting.strip_prefix("--min-weight ").map(|value| value.parse().unwrap());
        let totals = |read: ReadOptions| {
            let options = DatasetOptions { read, ..DatasetOptions::default() };
            let dataset = Dataset::open(&[fixture("forms/misread").join(name)], &options)?;
            let loaded = (0..dataset.len()).map(|index| dataset.load(index));
            let kept = loaded.filter(|network| network.is_ok() || setting != "--skip-bad");
            let all = kept.collect::<netio::Result<Vec<Network>>>()?;
            let sum =
                |count: fn(&netgraph::Graph) -> usize| all.iter().map(|n| count(&n.graph)).sum();
            Ok([all.len(), sum(|g| g.node_count()), sum(|g| g.edge_count())].map(|n| n.to_string()))
        };
        let outcome: netio::Result<_> =
            totals(ReadOptions { min_weight, ..ReadOptions::default() });
        let Some((_, cause)) = refused.iter().find(|(file, _)| *file == name) else {
            assert_eq!(outcome.unwrap(), [networks, nodes, edges], "{name}");
            continue;
        };
        let error = outcome.expect_err(name);
        assert!(refusal != "wrong" && error.to_string().contains(cause), "{name}: {error}");
        let way_out = match name {
            "gephi-adjlist.csv" => Some(format(Format::AdjacencyList)),
            _ => following(&error).filter(|_| refusal == "fine"),
        };
        if let Some(options) = way_out {
            assert_eq!(totals(options).unwrap(), [networks, nodes, edges], "{name}");
        }
    }
}

#[test]
fn extra_columns_are_never_taken_for_ends() {
    let doubt = "which columns are the ends";
    assert_refuses(&[
        ("g.txt", "2020 1 2\n2020 2 3\n2021 3 1\n2021 3 4\n", "choose the columns 2,3 or"),
        ("g.edges", "7 140 8\n8 160 9\n9 180 7\n7 200 9\n", "choose the columns 1,3 or"),
        ("g.txt", "0.5 a b\n0.5 b c\n1.5 c a\n", doubt),
        ("g.txt", "1 1 2\n1 2 3\n2 1 3\n2 3 4\n3 4 1\n", doubt),
        ("g.csv", "2020-01-01,u1,m1\n2020-01-02,u2,m1\n2020-01-02,u1,m2\n", doubt),
        ("g.csv", "site,plant,insect,visits\nx,rose,bee,1\nx,lily,fly,2\ny,rose,moth,1\n", doubt),
        (
            "g.csv",
            "wave,giver,taker\n1,5,6\n1,6,7\n2,7,5\n2,8,5\n",
            "choose the columns giver,taker",
        ),
        ("g.txt", "Ann Lee E1\nAnn Lee E2\nBob Ray E1\nCy Ott E1\n", "a name with spaces"),
        ("g.csv", ",bee,fly,moth\n1,1,0,3\n2,0,2,1\n3,4,1,0\n4,1,1,1\n5,0,0,2\n", "twomode"),
        ("g.csv", "d,c,b,a,\n1,0,0.5,0,a\n0,2,0,0.5,b\n1.5,0,2,0,c\n0,1.5,0,1,d\n", doubt),
        ("g.csv", "Source,Type,Weight\na,Undirected,1\nb,Undirected,2\n", "not both"),
        ("g.txt", "0.51 1.27\n0.33 2.5\n0.9 0.1\n", "measurements"),
    ]);
    assert_reads(&[
        ("g.csv", "time,giver,taker\n1,5,6\n1,6,7\n", "5-6 6-7"),
        ("g.csv", "giver,year,taker\n5,2020,6\n6,2021,7\n", "5-6 6-7"),
        ("g.csv", "subject,predicate,object\na,knows,b\nb,knows,c\n", "a-b b-c"),
        (
            "g.csv",
            "plant,insect,visits\nrose,bee,3\nrose,fly,1\nlily,bee,3\n",
            "bee-lily bee-rose fly-rose",
        ),
        ("g.txt", "0 1 3\n0 2 3\n0 3 2\n0 4 1\n", "0-1 0-2 0-3 0-4"),
        ("g.txt", "u1 m1 5\nu1 m2 3\nu2 m1 4\n", "m1-u1 m1-u2 m2-u1"),
        ("g.txt", "a b up\na c down\nb c up\n", "a-b a-c b-c"),
        ("g.txt", "11 12 MED ADM\n11 13 MED MED\n12 13 ADM MED\n", "11-12 11-13 12-13"),
    ]);
}

#[test]
fn chosen_columns_settle_any_table() {
    let table = "Visits\nsite,plant,insect,n\nx,rose,bee,2\ny,rose,fly,0\n";
    for (text, chosen, expected) in [
        (table, "plant,Insect,n", "bee-rose fly"),
        (table, "2,3,4", "bee-rose fly"),
        (table, "plant,insect,", "bee-rose fly-rose"),
        ("20 a b\n40 b c\n", "2,3", "a-b b-c"),
        ("site plant insect\nx rose bee\ny rose fly\n", "2,3", "bee-rose fly-rose"),
        ("# when who whom\n20 1 2\n40 2 3\n", "who,whom", "1-2 2-3"),
        ("1 2 5\n1 3 4\n2 3 7\n", "1,2", "1-2 1-3 2-3"),
    ] {
        assert_eq!(
            sketch(&read_with("g.txt", text, &columns(chosen)).unwrap()),
            expected,
            "{chosen}"
        );
    }
    assert_error(
        read_with("g.csv", table, &columns("plant,bug")),
        "no column \"bug\"; the columns are \"site\"",
    );
    assert_error(read_with("g.txt", "0 1\n1 2\n", &columns("0,1")), "numbered from 1 to 2");
    assert_error(
        read_with("g.txt", "0 1\n1 2\n", &columns("1")),
        "should be a source and a target",
    );
}

#[test]
fn a_column_of_graph_ids_gives_a_network_each() {
    let scratch = Scratch::new();
    for (text, options) in [
        ("source,target,Network\na,b,p\na,c,q\nb,c,p\n", ReadOptions::default()),
        ("subject,from,to\np,a,b\nq,a,c\np,b,c\n", ReadOptions::default()),
        ("p a b\nq a c\np b c\n", columns("2,3,,1")),
    ] {
        let path = scratch.write("all.txt", text);
        let dataset =
            Dataset::open(&[path], &DatasetOptions { read: options, ..Default::default() })
                .unwrap();
        let found = [0, 1]
            .map(|at| format!("{}: {}", dataset.name(at), sketch(&dataset.load(at).unwrap())));
        assert_eq!((dataset.len(), found), (2, ["p: a-b b-c".into(), "q: a-c".into()]));
    }
    let path = scratch.write("all.csv", "graph,from,to\np,a,b\nq,b,c\n");
    assert_error(netio::read_graph(&path, &ReadOptions::default()), "holds 2 networks");
    assert_eq!(read_graphs(&path, &columns("from,to,,")).unwrap().len(), 1);
    assert_reads(&[("mail.csv", "from,to,subject\na,b,hello\nb,c,again\n", "a-b b-c")]);
}

#[test]
fn node_tables_are_joined_to_their_edges_or_refused() {
    let nodes = "a table of nodes";
    assert_refuses(&[
        ("g.csv", "Id,Label,Degree\n1,ann,2\n2,bob,1\n3,cy,1\n", nodes),
        ("g.csv", "id,age,children\n1,3,2\n2,1,1\n3,2,1\n4,1,0\n", nodes),
        ("g.csv", "name,club\nann,x\nbob,y\ncy,x\n", nodes),
        ("g.csv", "gene,length\nTP53,1200\nATM,900\n", nodes),
        ("g.txt", "1 ann\n2 bob\n3 cy\n", nodes),
        (
            "g.csv",
            "\"SUID\",\"name\",\"selected\",\"shared name\"\n7,a,false,a\n8,b,false,b\n",
            nodes,
        ),
    ]);
    for [nodes, edges] in [
        [
            ("x [Nodes].csv", "Id,Label,kind\nc,,C\na,,N\nb,,C\n"),
            ("x [Edges].csv", "Source,Target\na,b\n"),
        ],
        [
            ("x default node.csv", "SUID,kind,name,shared name\n7,C,c,c\n8,N,a,a\n9,C,b,b\n"),
            ("x default edge.csv", "SUID,interaction,name\n10,pp,a (pp) b\n"),
        ],
        [("nodes.tsv", "My nodes\n\ngene\tkind\nc\tC\nb\tC\na\tN\n"), ("links.tsv", "a\tb\n")],
    ] {
        let scratch = Scratch::with(&[nodes, edges]);
        let read = ReadOptions { node_labels: vec!["kind".into()], ..ReadOptions::default() };
        let options = DatasetOptions { read, ..DatasetOptions::default() };
        for paths in [vec![scratch.path("")], vec![scratch.path(nodes.0), scratch.path(edges.0)]] {
            let dataset = Dataset::open(&paths, &options).unwrap();
            let network = dataset.load(0).unwrap();
            assert_eq!((dataset.len(), sketch(&network)), (1, "a-b c".into()), "{}", nodes.0);
            assert_eq!(network.graph.labels().unwrap(), ["N", "C", "C"].map(netgraph::Label::of));
        }
    }
    assert_reads(&[(
        "g.sif",
        "from\tkind\tto\ra\tpp\tb\r\rid\tlabel\ra\tx\rb\ty\rc\tz\r",
        "a-b c",
    )]);
    let strangers = Scratch::with(&[("nodes.csv", "id\nx\ny\n"), ("edges.csv", "from,to\na,b\n")]);
    assert_error(load_all(strangers.path("")), "nodes.csv: no column of this table of nodes");
    let many = Scratch::with(&[
        ("nodes.csv", "graph_id,node_id\n0,0\n0,1\n0,2\n1,0\n1,1\n2,0\n"),
        ("edges.csv", "graph_id,src_id,dst_id\n0,0,1\n1,1,0\n"),
    ]);
    let sketches: Vec<_> = load_all(many.path("")).unwrap().iter().map(sketch).collect();
    assert_eq!(sketches, ["0-1 2", "0-1", "0"]);
}

#[test]
fn missing_values_are_neither_nodes_nor_numbers() {
    assert_reads(&[
        ("g.csv", "from,to\na,b\nc,#N/A\n#N/A,d\ne,n/a\nf,-\n", "a-b c d e f"),
        ("g.txt", "1 2\n3 NA\nnan 4\n", "1-2 3 4"),
        ("g.csv", "\"from\",\"to\"\n\"ZA\",\"NA\"\n\"BW\",NA\n", "BW NA-ZA"),
        ("g.csv", "from,to,weight\na,b,2\nb,c,\nc,d,NA\n", "a-b b-c c-d"),
        ("g.csv", "a,b,2\nb,c,\na,c,3\n", "a-b a-c b-c"),
        ("g.txt", "a b 2\nb c #N/A\na c 3\n", "a-b a-c b-c"),
        ("g.csv", "1,2,3,4\n2,1,NA,NA\n3,1,NA,NA\n4,1,NA,NA\n5,NA,NA,NA\n", "1-2 1-3 1-4 5"),
        ("g.csv", "from,to,weight\na,b,2\nb,NA,NA\n", "a-b"),
        ("g.csv", "from,to\nZA,BW\nZA,NA\n", "BW-ZA NA-ZA"),
        ("g.csv", "#DIV/0!,2\n2,3\n", "2-3"),
        ("g.sif", "a pp b\nc pp n/a\n", "a-b c"),
        ("g.csv", "#N/A,1,0\n1,#N/A,nan\n0,nan,-\n", "0-1 2"),
    ]);
    assert_refuses(&[("g.csv", "from,to\nann,bob\ncy,NA\n", "\"NA\" could be a node's name")]);
    assert_eq!(sketch(&read_with("g.csv", "ZA,NA\n", &format(Format::EdgeList)).unwrap()), "NA-ZA");
}

#[test]
fn one_number_is_one_node_however_it_is_spelled() {
    assert_reads(&[
        ("g.txt", "1 ２．０\n2 3\n", "1-2 2-3"),
        ("g.txt", "99999 1e+05\n100000 7\n", "100000-7 100000-99999"),
        ("g.csv", "from;to\n1;2,0\n2;3,0\n", "1-2 2-3"),
        ("g.txt", "1 2.000000000000000000e+00\n2 3\n", "1-2 2-3"),
        ("g.txt", "1.1 1.10\n1.10 2310009E13\n", "1.1-1.10 1.10-2310009E13"),
    ]);
    assert_refuses(&[("g.csv", "1.13722E+20,7\n1.13722E+20,8\n", "is a rounded number")]);
}

#[test]
fn a_line_of_counts_is_no_edge() {
    assert_reads(&[
        ("g.txt", "4 2\n0 1 0.5\n1 2 1.5\n", "0-1 1-2 3"),
        ("g.txt", "3 2\nab bc\nbc cd\n", "ab-bc bc-cd"),
        ("g.txt", "4\n2\n1 2\n2 3\n", "1-2 2-3 4"),
        ("g.txt", "3 2\n0 1\n1 2\n0 2\n", "0-1 0-2 1-2 2-3"),
    ]);
    assert_refuses(&[
        ("g.txt", "4\n0 1\n1 2\n2 3\n", "could count 4 nodes"),
        ("g.txt", "4 4\n2 3 4\n1 3\n3 1\n4\n", "line"),
    ]);
    assert_error(
        read_with("g.txt", "4 3\n0 1\n1 2\n", &format(Format::Counted)),
        "3 edges, 2 found",
    );
}

#[test]
fn like_files_settle_what_one_alone_leaves_open() {
    let doubtful = "4 3\n0 1\n1 2\n2 3\n";
    for (text, other, expected) in [
        (doubtful, "3 2\n0 1\n1 2\n", "0-1 1-2 2-3"),
        (doubtful, "0 1\n1 2\n", "0-1 1-2 2-3 3-4"),
        ("0,1\n2,3\n3,4\n", "1,2\n2,3\n", "0-1 2-3 3-4"),
        ("ann,bob\ncy,di\ndi,ed\n", "cy,di\ndi,ed\n", "ann-bob cy-di di-ed"),
    ] {
        let scratch = Scratch::with(&[("a.txt", text), ("b.txt", other)]);
        assert!(read("a.txt", text).is_err(), "{text}");
        assert_eq!(sketch(&load_all(scratch.path("")).unwrap()[0]), expected);
    }
    let alike = Scratch::with(&[("a.txt", "0,1\n2,3\n3,4\n"), ("b.txt", "0,1\n0,2\n2,3\n")]);
    assert_error(load_all(alike.path("")), "could be headings");
}

#[test]
fn unknown_headings_are_no_edge() {
    assert_refuses(&[
        ("g.csv", "enzyme,compound\nhk,glucose\nhk,atp\n", "choose the columns enzyme,compound"),
        ("g.csv", "strain1,strain2\nab,cd\ncd,ef\n", "could be headings"),
        ("g.csv", "0,1,2\n0,2,0.5\n1,3,1.5\n0,3,1.0\n", "choose the columns 0,1,2"),
    ]);
    let coded: String = (1..10).map(|compound| format!("E1,C{compound}\n")).collect();
    assert_eq!(read("g.csv", &format!("enzyme,compound\n{coded}")).unwrap().graph.edge_count(), 9);
}

#[test]
fn numbers_may_name_a_matrix() {
    assert_reads(&[
        ("g.txt", "nan 11 12 13\n11 0 1 0\n12 1 0 5\n13 0 5 0\n", "11-12 12-13"),
        (
            "g.csv",
            "0,40,10,30,20\n40,0,.5,0,0\n10,.5,0,0,0\n30,0,0,0,2\n20,0,0,2,0\n",
            "10-40 20-30",
        ),
        ("g.csv", "0,7,2,5\n7,0,0,0\n2,0,0,0\n5,0,0,0\n", "0-1 0-2 0-3"),
    ]);
    assert_refuses(&[
        ("g.csv", "0,1,2,3\n1,0,5,0\n2,5,0,7\n3,0,7,0\n", "could be the nodes' names, or weights"),
        ("g.csv", "plant,bee,fly\nrose,1,0\nlily,0,2\n", "the format twomode"),
        ("g.csv", ",a,b,c\nx,1,0,1\ny,0,1,1\nz,1,1,0\n", "the format twomode"),
    ]);
    let two_modes = format(Format::TwoMode);
    let market = "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n";
    for (text, expected) in
        [("1 0 2\n0 0 1\n", "1-right 1 1-right 3 2-right 3 right 2"), (market, "1-right 2 right 1")]
    {
        assert_eq!(sketch(&read_with("g.txt", text, &two_modes).unwrap()), expected);
    }
}

#[test]
fn formats_that_are_not_read_are_named() {
    assert_refuses(&[
        ("g.txt", "// made by hand\nstrict digraph \"my graph\"\n{\na -> b\n}\n", "DOT"),
        ("g.edges", "graph G { a -- b }", "DOT"),
        ("g.txt", "1 ann\n2 bob\n#\n1 2\n", "TGF"),
        ("g.txt", "nodedef>name VARCHAR\na\nedgedef>node1,node2\na,a\n", "GDF"),
        ("g.txt", "DL n=2\nformat = edgelist1\ndata:\n1 2\n", "UCINET"),
        ("g.txt", "c a remark\np edge 2 1\ne 1 2\n", "DIMACS"),
        ("g.txt", "t # 0\nv 0 1\nv 1 1\ne 0 1 0\n", "gSpan"),
        ("g.metis", "2 1\n2\n1\n", "METIS"),
        ("g.mat", "MATLAB 5.0 MAT-file, Platform: posix\0\x01IM", "a MATLAB .mat file"),
        ("g.edges", &format!("{}ustar", "\0".repeat(257)), "a tar archive"),
        ("g.json", r#"{"edges": [[0, 1, 2, 3], [1, 2, 3, 0]]}"#, "this list is longer"),
    ]);
    assert_reads(&[
        ("g.txt", "graph x {}\nx y {}\n", "graph-x x-y"),
        ("g.txt", "1 2\n#\n2 3\n", "1-2 2-3"),
    ]);
}

#[test]
fn konect_counts_include_nodes_without_edges() {
    assert_reads(&[
        ("out.x", "% sym unweighted\n% 1 3 3\n1 3\n", "1-3 2"),
        ("out.x", "% bip posweighted\n% 2 1 3\n1 1 2\n1 3\n", "1-right 1 1-right 3 right 2"),
    ]);
}
