//! Edge lists, adjacency lists and matrices as people save and type them.

use netio::{Format, Notes, ReadOptions};

use crate::{assert_reads, assert_refuses, read, read_with, sketch};

const PATH: &str = "a-b b-c";

#[test]
fn separators_and_line_ends() {
    assert_reads(&[
        ("g.txt", "a b\rb c\r", PATH),
        ("g.txt", "  a   b  \n\n\tb\t c", PATH),
        ("g.txt", "a\tb\nb c\n", PATH),
        ("g.txt", "a|b\nb|c\n", PATH),
        ("g.txt", "a -> b\nb -> c\n", PATH),
        ("g.txt", "a b 0,5\nb c 1,5\na c 0,0\n", PATH),
        ("g.csv", "a, \"b\"\n\"b\" ,c\n", PATH),
        ("g.csv", "sep=;\na;b\nb;c\n;;\n", PATH),
        ("g.csv", ",,a,b\n,,b,c\n", PATH),
        ("g.csv", "from,to,note\r\na,b,\"two\r\nlines\"\r\nb,c,\"say \"\"hi\"\"\"\r\n", PATH),
        ("g.csv", "note,from,to\n\"two\nlines\",a,b\nx,b,c\n", PATH),
        ("g.net", "a b\nb c\n", PATH),
    ]);
}

#[test]
fn headers_and_titles() {
    assert_reads(&[
        ("g.csv", "Exported network,,\n,,\nSOURCE,TARGET,WEIGHT\na,b,1\nb,c,2\n", PATH),
        ("g.txt", "My yeast network\nfrom to\na b\nb c\n", PATH),
        ("g.txt", "My yeast network\n1 2\n2 3\n", "1-2 2-3"),
        ("g.csv", "weight,type,target,source\n1,x,a,b\n2,x,b,c\n0,x,a,c\n", PATH),
        ("g.csv", "Id,Gene A,Gene B\n1,a,b\n2,b,c\n", PATH),
        ("g.csv", "enzyme,compound,flux\na,b,0.5\nb,c,2\n", PATH),
        ("g.csv", "source,interaction,partner\na,pp,b\nb,pp,c\n", PATH),
        ("g.csv", ",0,1\n0,a,b\n1,b,c\n", PATH),
        ("g.csv", "0,1\na,b\nb,c\n", PATH),
        ("g.csv", "0,a,b\n1,b,c\n", PATH),
        ("g.csv", "from,to\na,b\nfrom,to\nb,c\n", PATH),
        ("g.tsv", "#node1\tnode2\tfusion\tcombined_score\na\tb\t0\t0.9\nb\tc\t0\t0.4\n", PATH),
        ("g.txt", "v1 v2\nv3 v4\n", "v1-v2 v3-v4"),
        ("g.txt", "source target\nsource a\n", "a-source source-target"),
    ]);
}

#[test]
fn ids_are_names() {
    assert_reads(&[
        ("g.txt", "7 007\n7 4000000000\n", "007-7 4000000000-7"),
        (
            "g.txt",
            "113722211762693166526 113722211762693166527\n",
            "113722211762693166526-113722211762693166527",
        ),
        ("g.txt", "abc-1-12345678 abc-2-12345678\n", "abc-1-12345678-abc-2-12345678"),
        ("g.txt", "C# F#\nF# x # a remark\n", "C#-F# F#-x"),
        ("g.tsv", "a\tb # a remark\nb\tclone # 3\n", "a-b b-clone # 3"),
        ("g.txt", "# tags\n#rust #code\nme #rust\n", "#code-#rust #rust-me"),
        ("g.txt", "(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n", "(0, 0)-(0, 1) (0, 0)-(1, 0)"),
        ("g.txt", "sp|P1|A sp|P2|B\n", "sp|P1|A-sp|P2|B"),
        ("g.txt", "<http://a> <http://b>\n", "<http://a>-<http://b>"),
        ("g.txt", "caf\u{e9} a\ncafe\u{301} b\n", "a-caf\u{e9} b-caf\u{e9}"),
        ("out.x", "% bip unweighted\n1 1\n2 1\n", "1-right 1 2-right 1"),
    ]);
    let network = read("g.txt", "30 10\n20 x\n").unwrap();
    assert_eq!(
        ["20", "x", "40"].map(|name| network.node_names.find(name)),
        [Some(2), Some(3), None]
    );
}

#[test]
fn adjacency_lists() {
    assert_reads(&[
        ("g.txt", "1 2 3\n2 1 3\n3 1 2\n", "1-2 1-3 2-3"),
        ("g.txt", "0 1 2 3\n1\n2\n3\n4\n", "0-1 0-2 0-3 4"),
        ("g.txt", "0 1\n1 2\n2\n", "0-1 1-2"),
        ("g.txt", "a: b c d\nb: c\nc:\nd:\n", "a-b a-c a-d b-c"),
        ("g.csv", "a,b,c,d\nb,c,,\nc,,,\nd,,,\n", "a-b a-c a-d b-c"),
        ("g.txt", "a b 3\nb c 1\n", PATH),
    ]);
}

#[test]
fn matrices() {
    assert_reads(&[
        ("g.txt", "0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"),
        ("g.csv", ",1,0\n1,,1\n0,1,\n", "0-1 1-2"),
        ("g.csv", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n", PATH),
        ("g.csv", "a,0,1,0\nb,1,0,1\nc,0,1,0\n", PATH),
        ("g.csv", "Title\ngene;a;b;c\na;NA;0,5;0\nb;0,5;NA;2\nc;0;2;NA\n", PATH),
        ("g.csv", ",a,b,c\nc,0,1,0\na,0,1,0\nb,1,0,1\n", PATH),
        ("g.csv", ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "0-1 1-2"),
        (
            "g.txt",
            "\"a\" \"b\" \"c\"\n\"a\" FALSE TRUE FALSE\n\"b\" TRUE FALSE TRUE\n\"c\" FALSE TRUE FALSE\n",
            PATH,
        ),
    ]);
}

#[test]
fn doubt_and_damage_are_refused() {
    assert_refuses(&[
        ("g.txt", "1 2 3\n2 3 4\n3 4 1\n4 1 2\n", "the format adjlist or the format edgelist"),
        ("g.txt", "1 2 5\n1 3 4\n2 3 7\n", "the format matrix or the format edgelist"),
        ("g.txt", "a pp b\nb pp c\na pp c\n", "the format edgelist or the format sif"),
        ("g.csv", "0,10,11\n1,10,12\n2,10,13\n3,11,14\n", "row numbers"),
        ("g.edges", "1 2\n1 3\n2 3 4\n", "line 3: 3 fields, but other lines have 2"),
        ("g.txt", "a b 0.5\na c 0.5\nb c", "line 3: 2 fields"),
        ("g.txt", "a b\na c\nb\nc d\n", "line 3: \"b\" has no target"),
        ("g.edges", "120 7\n120 8\n12", "line 3: the file ends in the middle"),
        ("g.txt", "a b {'weight': 1}\na c {'wei", "line 2: the attributes are cut short"),
        ("g.txt", "# Nodes: 3 Edges: 3\n1 2\n1 3\n", "promises 3 edges, 2 found"),
        ("g.txt", "0 1 2 3\n1 0 2\n2 0 1 4\n3 0 4", "looks truncated"),
        ("g.csv", "from,to\na,b\np53, mutant,c\n", "line 3: 3 fields, but the header has 2"),
        ("g.csv", "from,to\na,\"b\nb,c\n", "line 2: a quote opens here"),
        ("g.csv", "from,to,weight\na,b,1\nb,c,high\n", "line 3: the weight \"high\""),
        ("g.csv", "from,weight\na,1\nb,2\n", "not both a source and a target"),
        ("g.csv", "a,b,1\n,c,1\nb,c,1\n", "line 2: the source is empty"),
        ("g.txt", "a 1\nb {}\nb 0\n", "multiline adjacency"),
        ("g.csv", "from,to\n", "the file is empty"),
        ("g.csv", "0,1,0,1,1\n1,0,1,0,0\n0,1,0,0,0\n", "5 columns but 3 rows"),
        ("g.csv", "0,1,0,1,1,0\nx,0,1,0,0,0\n0,1,0,0,0,0\n", "line 2: \"x\" in column 1"),
        ("g.csv", ",s1,s2,s3,s4,s5\ng1,1,2,3,4,5\ng2,2,3,4,5,6\n", "5 columns but 2 rows"),
        (
            "g.txt",
            "These networks come from the lab.\nAsk us for more.\n",
            "does not look like a network",
        ),
        ("g.edges", "404: Not Found", "did a download fail?"),
    ]);
}

#[test]
fn the_format_option_settles_doubt() {
    let as_format = |format| {
        let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
        sketch(&read_with("g.txt", "1 2 5\n1 3 4\n2 3 7\n", &options).unwrap())
    };
    assert_eq!(as_format(Format::EdgeList), "1-2 1-3 2-3");
    assert_eq!(as_format(Format::AdjacencyList), "1-2 1-3 1-4 1-5 2-3 2-7");
    assert_eq!(as_format(Format::Matrix), "0-1 0-2 1-2");
}

#[test]
fn weights_below_the_threshold_are_no_edges_but_keep_their_nodes() {
    let options = ReadOptions { min_weight: Some(0.5), ..ReadOptions::default() };
    for text in [
        "a b 0.5\na c 0.4\nc d -1\n",
        "a b {'weight': np.float64(0.5)}\na c {'weight': 0.4}\nc d {'x': 1, 'weight': 0}\n",
        "from,to,rho\na,b,0.5\na,c,0.4\nc,d,0.1\n",
    ] {
        assert_eq!(sketch(&read_with("g.txt", text, &options).unwrap()), "a-b c d", "{text}");
    }
    let unweighted = read_with("g.txt", "a b\n", &options).unwrap();
    assert_eq!(unweighted.notes.lines(), ["the minimum weight found no weights"]);
}

#[test]
fn notes_say_once_what_was_lost() {
    let mut notes = Notes::default();
    for text in ["a b 2\nb a 2\na a 1\nb c 0\n", "a a\nb b\na b\n", "1 2 3\n2 1\n3 1\n"] {
        notes.merge(&read("g.txt", text).unwrap().notes);
    }
    let expected = [
        "dropped 1 edge of weight zero (in 1 of 3 networks)",
        "dropped 3 self-loops (in 2 of 3 networks)",
        "merged 1 repeated or reciprocal edge (in 1 of 3 networks)",
    ];
    assert_eq!(notes.lines(), expected);
    for (text, note) in [
        ("1 .2 .3 .4\n.2 1 .5 .6\n.3 .5 1 .7\n.4 .6 .7 1\n", "complete graph"),
        ("0 1 1\n0 0 1\n0 0 0\n", "direction"),
        ("enzyme,compound\na,b\nb,c\nd,e\n", "could be a header"),
        ("a b\nb NA\n", "a name such as NA"),
        ("hub a\nHUB b\n", "differs from another only in case"),
        ("a b\n#1 b\n", "starting with #"),
    ] {
        assert!(read("g.txt", text).unwrap().notes.to_string().contains(note), "{text}");
    }
}

#[test]
fn the_column_numbers_of_pandas_are_never_silently_an_edge() {
    let weighted: String = (1..9).map(|node| format!("{node},0,1.0\n")).collect();
    let star = read("g.csv", &format!("0,1,2\n{}", weighted.replace("1,0,", "9,0,"))).unwrap();
    assert_eq!(sketch(&star), "0-2 0-3 0-4 0-5 0-6 0-7 0-8 0-9");
    let doubts = |text| read("g.csv", text).unwrap().notes.to_string().contains("pandas");
    assert!(doubts("0,1\n0,2\n1,3\n") && doubts("0\t1\n5\t6\n"));
    assert!(!["0,1\n1,2\n1,0\n", "0 1\n1 2\n", "# edges\n0,1\n1,2\n"].into_iter().any(doubts));
    let options = ReadOptions { format: Some(Format::EdgeList), ..ReadOptions::default() };
    assert!(read_with("g.csv", "0,1\n0,2\n1,3\n", &options).unwrap().notes.is_empty());
}

#[test]
fn many_names_are_numbered_in_the_order_that_they_come() {
    let name = |node: u32| format!("9606.ENSP{node:011}");
    let edges: Vec<_> = (1..50_000u32).flat_map(|v| [(v - 1, v), (v, v * 7 % 1009 % v)]).collect();
    let mut lines: Vec<_> = edges.iter().map(|&(u, v)| [name(u), name(v)]).collect();
    lines.push([name(50_000), String::new()]);
    lines.push([name(50_001), name(0)]);
    let expected = edges.into_iter().chain([(50_001, 0)]);
    let expected = netgraph::Graph::from_edges(50_002, expected).unwrap();

    let folder = tempfile::tempdir().unwrap();
    for (file, between) in [("a.edges", " "), ("a.sif", " pp ")] {
        let line = |[u, v]: &[String; 2]| match v.is_empty() {
            true => format!("{u}\n"),
            false => format!("{u}{between}{v}\n"),
        };
        let path = folder.path().join(file);
        std::fs::write(&path, lines.iter().map(line).collect::<String>()).unwrap();
        let network = netio::read_graph(&path, &Default::default()).unwrap();
        assert!(network.graph.without(netgraph::Kind::Names.into()) == expected, "{file}");
    }
}
