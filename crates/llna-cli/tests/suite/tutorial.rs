//! The tutorial's commands print what it says they do.

use crate::Shell;

#[test]
fn the_tutorial_runs_as_written() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tutorial.md");
    let (page, shell, mut commands) = (std::fs::read_to_string(path).unwrap(), Shell::new(), 0);
    for block in page.split("```console\n").skip(1) {
        for step in block.split("```").next().unwrap().split("$ llna ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap();
            assert_eq!(shell.ok(line).0, shown, "{line}");
            commands += 1;
        }
    }
    assert!(commands >= 8);
}
