//! A scenario of version 2, from the dynamic track of the Grid-Based Path Planning Competition.
//! Its map starts as open land, and patches from a second file are laid on it between the queries.

use grelha_core::{Cell, Size};
use grelha_plugin::text::Text;
use grelha_plugin::{Input, Job, Result};

use crate::{Map, Query, line, query};

/// A map that changes, and what is asked of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Changing {
    /// The map's rows and columns.
    pub size: Size,
    /// The patches, by their numbers.
    pub patches: Vec<Map>,
    /// What happens, in order.
    pub commands: Vec<Command>,
}

/// A row of a [`Changing`] scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Replaces some cells. The patch exists, and lies within the map.
    Lay {
        /// The patch's number.
        patch: usize,
        /// Where its top left cell goes.
        corner: Cell,
    },
    /// Asks for a route on the map as it then is.
    Ask(Query),
}

impl Changing {
    /// Reads the scenario `input`, whose text is `text`, and the file of patches that it names.
    ///
    /// # Errors
    /// If either is missing or damaged, a patch or an end is outside the map, or memory cannot be
    /// had.
    pub fn read<'a>(input: Input<'a>, text: &Text<'_>, job: &'a Job) -> Result<Self> {
        let (version, mut lines) = line::required_header(text, "version", "`version 2`")?;
        if version.parse() != Ok(2.0) {
            return Err(text.expected(version, "scenario version 2"));
        }
        let size = line::size(text, &mut lines)?;
        let costs = line::keyed(text, &mut lines, "cost")?;
        if line::split_word(costs) != ("1", "octile") {
            return Err(text.expected(costs, "`1 octile`, the only cost that can be read"));
        }
        let name = line::keyed(text, &mut lines, "patch")?;
        line::keyword(text, &mut lines, "commands")?;
        let file = job.fetch(input, name, |why| text.error(name, why))?;
        let patches = read_patches(&file.text()?)?;

        let mut commands = Vec::new();
        for row in lines.filter(line::is_written) {
            commands.try_reserve(1)?;
            commands.push(Command::read(text, row, size, &patches)?);
        }
        Ok(Self {
            size,
            patches,
            commands,
        })
    }
}

impl Command {
    fn read(text: &Text<'_>, row: &str, size: Size, patches: &[Map]) -> Result<Self> {
        if let Some(("Q", [bucket, query @ ..])) = fields::<6>(row) {
            text.whole(bucket, 0..=u64::MAX, "the bucket")?;
            return Query::read(text, query, size).map(Self::Ask);
        }
        let Some(("P", [bucket, number, x, y])) = fields(row) else {
            return Err(text.expected(row, "`P bucket patch x y` or `Q bucket x1 y1 x2 y2 length`"));
        };
        text.whole(bucket, 0..=u64::MAX, "the bucket")?;
        let count = patches.len();
        let patch = number.parse().ok().filter(|&patch: &usize| patch < count);
        let what = format_args!("the number of one of the {count} patches, from 0");
        let patch = patch.ok_or_else(|| text.expected(number, what))?;
        let (corner, extent) = (query::cell(text, x, y, size)?, patches[patch].land.size());
        let (rows, cols) = (extent.rows(), extent.cols());
        if corner.row.0 + rows > size.rows() || corner.col.0 + cols > size.cols() {
            let message = format_args!(
                "this patch is {cols} wide and {rows} high, so here it would stick out of the map"
            );
            return Err(text.error(row, message));
        }
        Ok(Self::Lay { patch, corner })
    }
}

/// A command's letter and its `N` fields.
fn fields<const N: usize>(row: &str) -> Option<(&str, [&str; N])> {
    line::last_fields(row).map(|(letter, fields)| (line::bare(letter), fields))
}

fn read_patches(text: &Text<'_>) -> Result<Vec<Map>> {
    let (kind, mut lines) = line::required_header(text, "type", "`type patch`")?;
    if !kind.eq_ignore_ascii_case("patch") {
        return Err(text.expected(kind, "a file of type `patch`"));
    }
    let count = line::keyed(text, &mut lines, "patches")?;
    let count = text.whole(count, 0..=u64::MAX, "the number of patches")?;
    let mut patches = Vec::new();
    for next in 0..count {
        let number = line::keyed(text, &mut lines, "patch")?;
        if number.parse() != Ok(next) {
            return Err(text.expected(number, format_args!("patch {next} to come next")));
        }
        patches.try_reserve(1)?;
        patches.push(Map::read_next(text, &mut lines)?);
    }
    match lines.find(line::is_written) {
        Some(extra) => Err(text.expected(extra, format_args!("the end after {count} patches"))),
        None => Ok(patches),
    }
}
