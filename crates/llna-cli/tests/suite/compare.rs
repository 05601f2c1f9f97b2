//! `llna compare`.

use crate::Shell;

#[test]
fn a_comparison_gives_clusters_distances_a_tree_and_a_page() {
    let shell = Shell::with_data();
    shell.write("=odd <i>'s.edges", "0 1\n1 2\n");
    let line =
        "compare data \"=odd <i>'s.edges\" --clusters 3 -o d.tsv --tree t.nwk --report r.html";
    let found = shell.json(line);
    let found = found.as_array().unwrap();
    for one in &found[..16] {
        let [graph, nearest] = ["graph", "nearest"].map(|key| &one[key].as_str().unwrap()[..2]);
        assert_eq!((nearest, &one["cluster"]), (graph, &(1 + usize::from(graph == "ws")).into()));
    }
    assert_eq!(Vec::from_iter((0..17).filter(|&at| found[at]["outlier"] == true)), [16]);

    let table = shell.read("d.tsv");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(
        (rows.len(), rows[0][0], rows[0][17], rows[1][1]),
        (18, "graph", "'=odd <i>'s", "0.0")
    );
    assert!((0..18).all(|a| (0..18).all(|b| rows[a][b] == rows[b][a])));
    assert!(shell.read("t.nwk").contains("'=odd <i>''s':"));
    let page = shell.read("r.html");
    assert!(
        page.contains("% of the variance") && page.contains("&lt;i&gt;") && !page.contains("<i>")
    );
    assert!(shell.ok(line).0.contains("--shape compares shape alone\nOutliers: =odd"));
    assert!(shell.json("compare data --shape")[0].get("cluster").is_none());
}

#[test]
fn a_comparison_that_cannot_be_made_leaves_nothing() {
    let shell = Shell::with_data();
    shell.refuses("compare data/ba/ba_n80_k4_s0_000.edges", "networks, not 1");
    shell.refuses("compare data --clusters 17 -o d.csv", "from 1 to 16 clusters");
    shell.refuses("compare data -o d.xlsx", ".csv or .tsv");
    shell.refuses("compare data -o d --tree ./d", "two outputs");
    shell.refuses("compare data --tree data/ba/ba_n80_k4_s0_000.edges", "is an input");
    shell.refuses("compare data --rule auto", "a comparison has none");
}
