//! The pictures and pages, read back.

mod comparison;
mod network;
mod pictures;
mod report;

/// The words that a reader sees in `markup`.
fn words(markup: &str) -> String {
    let markup = markup.replace("<wbr>", "");
    let texts = markup.split('<').filter_map(|piece| piece.split_once('>'));
    texts.flat_map(|(_, text)| text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// What stands between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// The words of one section of a page.
fn section(page: &str, id: &str) -> String {
    words(between(page, &format!("<section id=\"{id}\""), "</section>"))
}

/// The sentence that a page opens with.
fn verdict(page: &str) -> String {
    let pieces = between(page, "<p class=\"verdict\">", "</p>").split('<');
    pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

/// Checks that every figure of a page is saved as well-formed SVG, and returns the files' names.
fn saved_figures(page: &str) -> Vec<&str> {
    use base64::{Engine, prelude::BASE64_STANDARD};
    let figures = page.split("<figure").skip(1).map(|figure| {
        let link = between(figure, "href=\"data:image/svg+xml;base64,", "\"");
        let file = String::from_utf8(BASE64_STANDARD.decode(link).unwrap()).unwrap();
        assert!(roxmltree::Document::parse(&file).unwrap().root_element().has_tag_name("svg"));
        assert!(file.contains(between(figure, "<svg", "</svg>")) && !file.contains("NaN"));
        between(figure, "download=\"", ".svg")
    });
    figures.collect()
}
