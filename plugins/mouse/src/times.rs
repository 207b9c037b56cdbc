//! The file of `--times`: lines of a name and its numbers, each in place of its default.

use grelha_core::mouse::Times;
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Result};

const NAMES: [&str; 4] = ["straight", "diagonal", "turn45", "turn90"];

pub(crate) fn read(text: &Text<'_>) -> Result<Times> {
    let defaults = Times::DEFAULT;
    let mut lists = [
        defaults.straight().collect(),
        defaults.diagonal().collect(),
        vec![defaults.turn45()],
        vec![defaults.turn90()],
    ];
    let mut given = [None; NAMES.len()];
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or(line);
        let mut fields = fields(line);
        let Some(name) = fields.next() else { continue };
        let Some(kind) = NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
        else {
            return Err(text.expected(name, "`straight`, `diagonal`, `turn45` or `turn90`"));
        };
        if let Some(first) = given[kind].replace(name) {
            let (kind, first) = (NAMES[kind], text.line_number(first));
            return Err(text.error(
                name,
                format_args!("`{kind}` was already given on line {first}"),
            ));
        }
        let (least, most, what) = match kind {
            0 | 1 => (1, Times::MAX_STEPS, "the time of a step"),
            _ => (0, 1, "the time of a turn"),
        };
        let time = |field| Ok(text.whole(field, least..=u16::MAX.into(), what)? as u16);
        lists[kind] = fields
            .by_ref()
            .take(most)
            .map(time)
            .collect::<Result<_>>()?;
        if lists[kind].is_empty() {
            return Err(text.expected(&line[line.len()..], what));
        }
        if let Some(extra) = fields.next() {
            let most = if most == 1 {
                "one time".into()
            } else {
                format!("at most {most} times")
            };
            return Err(text.error(extra, format_args!("`{}` takes {most}", NAMES[kind])));
        }
    }
    let [straight, diagonal, turn45, turn90] = &lists;
    Times::new(straight, diagonal, turn45[0], turn90[0]).map_err(Error::bad_input)
}

/// The name and the numbers of a line. Commas or semicolons part them only if one follows the name,
/// as a spreadsheet saves it, so that `straight 1,200` is never read as two steps.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_end_matches([' ', '\t', ',', ';', '"']);
    let after_name =
        line.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '"');
    let parting = after_name
        .trim_start()
        .chars()
        .next()
        .filter(|mark| [',', ';'].contains(mark));
    let fields =
        line.split(move |mark: char| parting.map_or(mark.is_whitespace(), |it| it == mark));
    let fields = fields.map(|field| field.trim().trim_end_matches([',', ';']).trim_matches('"'));
    // An empty cell may be a number left out, so it is kept, to be refused.
    fields.filter(move |field| parting.is_some() || !field.is_empty())
}
