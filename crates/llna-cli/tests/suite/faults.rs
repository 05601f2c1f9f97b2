//! Bad input and failing output.

use std::process::Stdio;

use crate::Shell;

#[test]
fn bad_settings_get_one_line() {
    let shell = Shell::with_data();
    for (line, cause) in [
        ("evaluate data --rule B9/S2", "'9' is not a ninth"),
        ("evaluate data --bins 0", "1 to 10000 bins, not 0"),
        ("evaluate data --bins -3", "--bins"),
        ("evaluate data --transient 350", "leaves none of the 350 steps"),
        ("evaluate data --method wl", "choose from auto, bank, names, dtep"),
        ("evaluate data --method bank --bins 20", "does nothing for bank"),
        ("evaluate data --folds 1", "at least 2"),
        ("evaluate data --sample 9", "--rule auto"),
        ("features data --rule auto -o f.csv", "llna search"),
        ("train data --method bank,dtep -o m", "several methods"),
        ("search data --shard 0/4", "1 ≤ I ≤ N"),
        ("generate er --nodes 9 --mean-degree NaN -o out", "mean"),
        ("generate er --nodes 9 --mean-degree 2 --noise 7 -o out", "7"),
        ("generate ba --nodes 1000000 --mean-degree 2000 -o out", "100 million"),
        ("features data -o -", "/dev/stdout"),
        ("train data -o new/", "names a folder"),
    ] {
        shell.refuses(line, cause);
    }
}

#[test]
fn bad_files_are_named_and_nothing_is_written() {
    let shell = Shell::with_data();
    shell.write("nan.csv", "graph,class,x\na,p,1\nb,q,NaN\n");
    shell.write("rules.txt", "B3/S23\n\nB3\n");
    shell.write("splits.json", r#"[{"test": [16]}]"#);
    shell.write("one/only/a.edges", "0 1\n");
    shell.write("old.csv", "kept");
    for (line, cause) in [
        ("evaluate nowhere", "nowhere"),
        ("evaluate one", "one: there is one class only"),
        ("evaluate nan.csv", "nan.csv, line 3"),
        ("evaluate data --splits splits.json", "splits.json: split 0 names sample 16"),
        ("search data --rules rules.txt", "rules.txt, line 3"),
        ("predict old.csv data", "old.csv: this is not an llna model"),
        ("train data -o nowhere/m", "nowhere/m"),
    ] {
        shell.refuses(line, cause);
    }
    shell.write("data/ws/z.csv", "source,target\na,b\nc,\n");
    for line in ["features data -o old.csv", "train data -o m", "evaluate data --report r.html"] {
        shell.refuses(line, "z.csv, line 3");
    }
    assert_eq!(shell.read("old.csv"), "kept");
}

#[test]
fn no_output_overwrites_an_input() {
    let shell = Shell::with_data();
    let network = "data/ws/ws_n80_k4_s0_001.edges";
    shell.ok("train data -o m");
    shell.ok("features data --method structural -o f.csv");
    for line in [
        format!("features data -o ./{network}"),
        format!("train data -o {network}"),
        format!("evaluate data --report {network}"),
        format!("show {network} -o {network}"),
        "predict m data -o m".into(),
        "evaluate f.csv --report f.csv".into(),
    ] {
        shell.refuses(&line, "would be overwritten");
    }
}

#[test]
fn closed_pipes_are_no_error() {
    let shell = Shell::with_data();
    shell.write("data/ba/directed.edges", "0 1\n1 1\n0 1\n");
    for line in ["info data", "evaluate data --json", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status =
            shell.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert!(status.unwrap().success(), "{line}");
    }
}

#[test]
fn two_writers_at_once_leave_one_whole_file() {
    let shell = Shell::with_data();
    shell.ok("features data -o alone.csv");
    let start =
        |_| shell.command("features data -o both.csv").stdout(Stdio::null()).spawn().unwrap();
    assert!([0; 2].map(start).iter_mut().all(|child| child.wait().unwrap().success()));
    assert!(shell.read("both.csv") == shell.read("alone.csv"));
    assert_eq!(shell.listing(), ["alone.csv", "both.csv", "data"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_kill_keeps_the_earlier_file() {
    let shell = Shell::with_data();
    for command in ["features data", "train data", "show data/ws/ws_n80_k4_s0_001.edges"] {
        shell.refuses(&format!("{command} -o /dev/full"), "/dev/full: No space left");
    }
    shell.write("old.csv", "kept");
    shell.write("data/ba/a.edges", "");
    let slow = "features data --skip-bad --starts 10000 --steps 2000 --threads 1 -o old.csv";
    let mut child = shell.command(slow).stderr(Stdio::piped()).spawn().unwrap();
    // The note on the skipped file shows that the table has been begun.
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(shell.read("old.csv"), "kept");
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_on_stdout_can_be_appended_or_cut_short() {
    let shell = Shell::with_data();
    shell.write("log.csv", "kept\n");
    let log = std::fs::File::options().append(true).open(shell.path("log.csv")).unwrap();
    let closed = std::io::pipe().unwrap().1;
    let mut command = shell.command("features data --method structural -o /dev/stdout");
    assert!(command.stdout(log).status().unwrap().success());
    assert!(shell.read("log.csv").starts_with("kept\ngraph,class,"));
    assert!(command.stdout(closed).status().unwrap().success());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let shell = Shell::with_data();
    shell.write("m", "kept");
    let mut permissions = shell.path("m").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(shell.path("m"), permissions).unwrap();
    shell.refuses("train data -o m", "read-only");
    assert_eq!(shell.read("m"), "kept");
}
