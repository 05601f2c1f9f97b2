//! Names never steer the terminal.

use std::process::Output;

use crate::Shell;

/// A right-to-left override and isolate, a left-to-right mark, and the C1 form of `ESC [`.
const MARKS: &str = "\u{202e}\u{2067}\u{200e}\u{9b}";

#[test]
fn no_command_prints_direction_marks_or_controls() {
    let shell = Shell::new();
    for model in ["ba", "ws"] {
        shell.ok(&format!("generate {model} --nodes 30 --mean-degree 4 --count 4 -o d@/{model}@")
            .replace('@', MARKS));
    }
    shell.write(&format!("one{MARKS}.edges"), "a b\nb c\nc c\n");
    shell.write(&format!("bad{MARKS}.graphml"), "<graphml><graph><node");
    for line in [
        "generate er --nodes 9 --mean-degree 2 -o out@",
        "info d@ one@.edges",
        "info d@ one@.edges --json",
        "info one@.edges bad@.graphml --skip-bad",
        "info bad@.graphml",
        "features one@.edges -o f@.csv",
        "show one@.edges -o p@.png",
        "show one@.edges extra@.edges -o p.png",
        "evaluate d@ --folds 2 --repeats 1",
        "train d@ -o m@.model",
        "predict m@.model one@.edges",
        "predict m@.model one@.edges --json",
    ] {
        let Output { stdout, stderr, .. } =
            shell.command(&line.replace('@', MARKS)).output().unwrap();
        let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(!printed.contains(|letter| MARKS.contains(letter)), "{line}: {printed:?}");
        assert!(printed.contains('\u{fffd}') || printed.contains("\\u202e"), "{line}: {printed}");
    }
    assert_eq!(shell.json(&format!("info one{MARKS}.edges"))[0]["name"], format!("one{MARKS}"));
}
