use crate::support::*;

#[test]
fn files_follow_their_extension_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, game: &str, size: &str| {
        let path = folder.path().join(name);
        run(&[
            "map",
            "-g",
            game,
            "--size",
            size,
            "--players",
            "<b>&amp;,=1+1 世",
            "-o",
            path.to_str().unwrap(),
        ])
        .ok();
        std::fs::read(path).unwrap()
    };
    assert_eq!(
        write("a.csv", "kiki", "3"),
        b"n,m,outcome\n1,1,P\n1,2,N\n2,1,N\n2,2,N\n"
    );
    let svg = String::from_utf8(write("a.svg", "oneortwo", "4")).unwrap();
    assert!(svg.contains("L: &lt;b&gt;&amp;amp; wins") && !svg.contains("<b>"));
    for (game, size) in [
        ("oneortwo", "1"),
        ("oneortwo", "1500"),
        ("multiples", "777"),
        ("buttons", "5"),
        ("moore-nim", "3"),
    ] {
        assert!(write("a.PNG", game, size).starts_with(b"\x89PNG"));
    }
    run(&["map", "-o", "map.jpg"]).fails(2, ".png, .svg or .csv");
    run(&["map", "--size", "100000"]).fails(2, "count with --json");
}

#[test]
fn three_piles_are_drawn_as_slices_without_colour() {
    let map = run(&["map", "-g", "nim", "--size", "2"]).ok();
    assert!(
        map.starts_with("y   z = 0    y   z = 1\n1 | . P      1 | P .\n0 | P .      0 | . P\n"),
        "{map}"
    );
}
