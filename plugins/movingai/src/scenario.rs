//! A scenario: a version line, then rows of `bucket map width height x1 y1 x2 y2 length`.

use grelha_core::Size;
use grelha_plugin::text::{Text, quoted};
use grelha_plugin::{Input, Job, Result};

use crate::{Query, line};

/// A scenario of version 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario<'t> {
    /// Its rows.
    pub queries: Vec<Query>,
    /// The first two names that its rows give their map, without their folders.
    maps: Vec<&'t str>,
    /// The line of the first row that a spreadsheet's error, such as `#N/A`, has made a comment.
    lost_row: Option<usize>,
}

impl<'t> Scenario<'t> {
    /// Reads a scenario for a map of `size`.
    ///
    /// # Errors
    /// If `text` is not a scenario of version 1 for a map of that size, or memory cannot be had.
    pub fn read(text: &'t Text<'_>, size: Size) -> Result<Self> {
        let (mut queries, mut maps) = (Vec::new(), Vec::new());
        for line in rows(text)? {
            let row = Row::split(text, line)?;
            row.check_size(text, size)?;
            queries.try_reserve(1)?;
            queries.push(Query::read(text, row.query, size)?);
            if maps.len() < 2 && maps.first() != Some(&row.map) {
                maps.push(row.map);
            }
        }
        let is_lost = |line: &&str| {
            let comment = line::bare(line).strip_prefix('#');
            comment.is_some_and(|rest| rest.starts_with(char::is_uppercase))
                && line::last_fields::<7>(line).is_some_and(|(_, fields)| {
                    fields.iter().all(|it| it.starts_with(char::is_numeric))
                })
        };
        let lost_row = text
            .lines()
            .find(is_lost)
            .map(|line| text.line_number(line));
        Ok(Self {
            queries,
            maps,
            lost_row,
        })
    }

    /// The map of the scenario `input`, whose text is `text`: the file beside it that its first
    /// row names. The folder in a row is left out, since it is often stale.
    ///
    /// # Errors
    /// If `text` is not a scenario with a row, or the file cannot be read.
    pub fn fetch_map<'a>(input: Input<'a>, text: &Text<'_>, job: &'a Job) -> Result<Input<'a>> {
        const ELSEWHERE: &str = "name the map, and give this scenario with --scen";
        let first = rows(text)?.next().ok_or_else(|| {
            let message = format_args!("no row says which map this is for: {ELSEWHERE}");
            text.error(text.end(), message)
        })?;
        let name = Row::split(text, first)?.map;
        job.fetch(input, name, |why| {
            text.error(name, format_args!("{why}. Put it there, or {ELSEWHERE}"))
        })
    }

    /// Warns if a row is lost, or the rows are for a map of another name than `map` has, or for several.
    pub fn warn_of_doubts(&self, map: Input<'_>, job: &Job) {
        if let Some(line) = self.lost_row {
            job.warn(format_args!(
                "line {line} of the scenario looks like a row, but starts with `#` and gets no answer"
            ));
        }
        let Some(own) = job.name_of(map).or(self.maps.first().copied()) else {
            return;
        };
        if let Some(other) = self.maps.iter().find(|it| !it.eq_ignore_ascii_case(own)) {
            let (other, own) = (quoted(other), quoted(own));
            job.warn(format_args!(
                "the scenario has rows for the map {other}, but they are answered on {own}"
            ));
        }
    }
}

/// The lines below the header.
fn rows<'t>(text: &'t Text<'_>) -> Result<impl Iterator<Item = &'t str>> {
    let what = "a scenario, which starts with `version 1`";
    let (version, lines) = line::required_header(text, "version", what)?;
    // Only titles may be passed over on the way to the header, never rows.
    let is_above = |line: &&str| text.offset(line) < text.offset(version);
    let is_row = |line: &&str| Row::split(text, line).is_ok_and(|row| row.is_numbers());
    if let Some(row) = text.lines().take_while(is_above).find(is_row) {
        return Err(text.expected(row, "`version 1` above the first row"));
    }
    if !matches!(version, "1" | "1.0" | "1,0") {
        return Err(text.expected(version, "scenario version 1"));
    }
    Ok(lines.filter(line::is_written))
}

/// The fields of a row.
struct Row<'t> {
    /// The last part of the map's path.
    map: &'t str,
    width: &'t str,
    height: &'t str,
    query: [&'t str; 5],
}

impl<'t> Row<'t> {
    fn split(text: &Text<'_>, line: &'t str) -> Result<Self> {
        let not_a_row = || text.expected(line, "`bucket map width height x1 y1 x2 y2 length`");
        let (head, fields) = line::last_fields::<7>(line).ok_or_else(not_a_row)?;
        let [width, height, query @ ..] = fields;
        let (bucket, path) = line::split_word(head);
        if path.is_empty() {
            return Err(not_a_row());
        }
        text.whole(bucket, 0..=u64::MAX, "the bucket")?;
        Ok(Self {
            map: path.rsplit(['/', '\\']).next().unwrap_or(path),
            width,
            height,
            query,
        })
    }

    fn is_numbers(&self) -> bool {
        let mut whole = [&self.width, &self.height]
            .into_iter()
            .chain(&self.query[..4]);
        whole.all(|field| field.parse::<u64>().is_ok())
    }

    fn check_size(&self, text: &Text<'_>, size: Size) -> Result<()> {
        let cols = text.whole(self.width, 1..=u64::MAX, "the map's width")?;
        let rows = text.whole(self.height, 1..=u64::MAX, "the map's height")?;
        let wrong = match (
            cols == u64::from(size.cols()),
            rows == u64::from(size.rows()),
        ) {
            (true, true) => return Ok(()),
            (true, false) => self.height,
            (false, _) => self.width,
        };
        let message = format_args!(
            "this row is for a map {cols} wide and {rows} high, but the map is {} wide and {} high",
            size.cols(),
            size.rows()
        );
        Err(text.error(wrong, message))
    }
}
