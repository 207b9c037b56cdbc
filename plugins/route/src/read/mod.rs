//! The formats of a map. A file's content tells which it is in, never its name.

mod foreign;
mod numbers;
mod picture;
mod ros;
mod sheet;
mod table;
mod text_grid;
mod yaml;

use grelha_movingai::Format as MovingAi;
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Job, Options, Result};

use crate::map::Map;
use crate::options::{BLOCKED, UNKNOWN};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Picture,
    MovingAi(MovingAi),
    Ros,
    Table,
    /// Or nothing that is known.
    TextGrid,
}

/// An input whose format is known.
#[derive(Debug)]
pub(crate) struct File<'a> {
    pub(crate) input: Input<'a>,
    pub(crate) format: Format,
    /// Empty for a picture that is not saved as text.
    pub(crate) text: Text<'a>,
}

impl<'a> File<'a> {
    pub(crate) fn open(input: Input<'a>) -> Result<Self> {
        let is_binary = picture::is_binary(input.bytes());
        if !is_binary && let Some(why) = foreign::refusal(input.bytes()) {
            return Err(Error::bad_input(why));
        }
        let text = if is_binary { Input::new("") } else { input }.text()?;
        let format = if is_binary || picture::is_plain(&text) {
            Format::Picture
        } else if let Some(kind) = MovingAi::of(&text) {
            Format::MovingAi(kind)
        } else if ros::is_description(&text) && !table::starts_evenly(&text) {
            Format::Ros
        } else if table::is_table(&text) {
            Format::Table
        } else {
            Format::TextGrid
        };
        Ok(Self {
            input,
            format,
            text,
        })
    }

    /// The map in it.
    pub(crate) fn map(&self, options: &Options<'_>, job: &'a Job) -> Result<Map> {
        self.warn_of_idle_options(options, job);
        let text = &self.text;
        match self.format {
            Format::Picture => picture::read(self.input),
            Format::MovingAi(_) => {
                let map = grelha_movingai::Map::read(text)?;
                Ok(Map::of_land(map.land, map.water))
            }
            Format::Ros => ros::read(self.input, text, UNKNOWN.get(options), job),
            Format::Table => table::read(text, BLOCKED.get(options), job),
            Format::TextGrid => text_grid::read(text, BLOCKED.get(options), job),
        }
    }

    pub(crate) fn warn_of_idle_options(&self, options: &Options<'_>, job: &Job) {
        let has_numbers = matches!(self.format, Format::Table | Format::TextGrid);
        if BLOCKED.get(options).is_some() && !has_numbers {
            job.warn("--blocked has no effect: it is for tables and text grids");
        }
        if UNKNOWN.given(options).is_some() && self.format != Format::Ros {
            job.warn("--unknown has no effect: it is for ROS maps");
        }
    }

    /// Whether the start of a file, which may end in half a line, looks like one for `route`.
    pub(crate) fn is_recognised(&self) -> bool {
        match self.format {
            Format::Picture | Format::MovingAi(_) | Format::Ros => true,
            Format::Table => table::starts_evenly(&self.text),
            Format::TextGrid => text_grid::is_drawing(&self.text),
        }
    }
}
