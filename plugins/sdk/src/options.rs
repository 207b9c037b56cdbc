//! Typed options. Each becomes a real flag, with `--help`, that the host checks.
//!
//! ```
//! use grelha_plugin::options::{Declare, Flag, Options, Whole};
//!
//! const ROWS: Whole = Whole::new("rows", "M", 1..=4096, 10, "The number of rows");
//! const BRAID: Flag = Flag::new("braid", "Leave no dead ends");
//! const GEN_OPTIONS: &[&dyn Declare] = &[&ROWS, &BRAID];
//!
//! let options = Options::new([ROWS.set(32)]);
//! assert_eq!((ROWS.get(&options), BRAID.get(&options)), (32, false));
//! ```

use std::ops::RangeInclusive;

use grelha_core::Cell;

use crate::contract::{Declaration, Kind, Setting, Value};
use crate::{Error, Input, Purpose, Result};

/// The options that the user gave, to be read through the constants that declare them.
#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    settings: Vec<Setting>,
    /// The contents of each setting that is a file, in order.
    files: &'a [&'a [u8]],
    purpose: Purpose,
}

impl<'a> Options<'a> {
    /// Options with these settings, as a test might want.
    pub fn new(settings: impl IntoIterator<Item = Setting>) -> Self {
        Self {
            settings: settings.into_iter().collect(),
            ..Self::default()
        }
    }

    /// The same options, with the contents of each [`File`] that is set, in order.
    #[must_use]
    pub fn with_files(self, files: &'a [&'a [u8]]) -> Self {
        Self { files, ..self }
    }

    /// The same options, for another purpose.
    #[must_use]
    pub fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// What the answer is wanted for, so that a request asks no more than will be used.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Refuses what a host should never have sent, so that a plugin can trust its ranges.
    pub(crate) fn checked(self, declared: &[&dyn Declare]) -> Result<Self> {
        let declared: Vec<_> = declared.iter().map(|option| option.declare()).collect();
        for Setting { name, value } in &self.settings {
            let fits = |option: &Declaration| option.name == *name && option.kind.admits(value);
            if !declared.iter().any(fits) {
                return Err(Error::failed(format!("--{name} does not take {value:?}")));
            }
        }
        if self.file_names().count() != self.files.len() {
            return Err(Error::failed("the files sent are not those of the options"));
        }
        Ok(self)
    }

    fn file_names(&self) -> impl Iterator<Item = &str> {
        let files = self.settings.iter().filter(|set| set.value == Value::File);
        files.map(|setting| setting.name.as_str())
    }

    fn value(&self, label: &Label) -> Option<&Value> {
        let setting = self.settings.iter().find(|set| set.name == label.name)?;
        Some(&setting.value)
    }
}

/// An option of any type.
pub trait Declare {
    /// What the host is told of it.
    fn declare(&self) -> Declaration;
}

/// What all types of option have.
#[derive(Clone, Debug)]
struct Label {
    name: &'static str,
    placeholder: &'static str,
    help: &'static str,
}

impl Label {
    const fn new(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self {
            name,
            placeholder,
            help,
        }
    }

    fn declare(&self, kind: Kind) -> Declaration {
        Declaration {
            name: self.name.into(),
            placeholder: self.placeholder.into(),
            help: self.help.into(),
            kind,
        }
    }

    fn set(&self, value: Value) -> Setting {
        let name = self.name.into();
        Setting { name, value }
    }
}

/// An option that is given or not.
#[derive(Clone, Debug)]
pub struct Flag(Label);

impl Flag {
    /// Declares `--name`.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self(Label::new(name, "", help))
    }

    /// Whether it was given.
    pub fn get(&self, options: &Options<'_>) -> bool {
        options.value(&self.0).is_some()
    }

    /// The setting that gives it.
    pub fn set(&self) -> Setting {
        self.0.set(Value::Flag)
    }
}

impl Declare for Flag {
    fn declare(&self) -> Declaration {
        self.0.declare(Kind::Flag)
    }
}

macro_rules! number_option {
    ($(#[$doc:meta])* $name:ident, $number:ty) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            label: Label,
            range: RangeInclusive<$number>,
            default: $number,
        }

        impl $name {
            /// Declares `--name PLACEHOLDER`.
            pub const fn new(
                name: &'static str,
                placeholder: &'static str,
                range: RangeInclusive<$number>,
                default: $number,
                help: &'static str,
            ) -> Self {
                let label = Label::new(name, placeholder, help);
                Self { label, range, default }
            }

            /// The number given, which is in the range, or else the default.
            pub fn get(&self, options: &Options<'_>) -> $number {
                self.given(options).unwrap_or(self.default)
            }

            /// The number given, if one was.
            pub fn given(&self, options: &Options<'_>) -> Option<$number> {
                match options.value(&self.label)? {
                    Value::$name(number) => Some(*number),
                    _ => None,
                }
            }

            /// The setting that gives it `number`.
            pub fn set(&self, number: $number) -> Setting {
                self.label.set(Value::$name(number))
            }
        }

        impl Declare for $name {
            fn declare(&self) -> Declaration {
                self.label.declare(Kind::$name {
                    min: *self.range.start(),
                    max: *self.range.end(),
                    default: self.default,
                })
            }
        }
    };
}

number_option! {
    /// An option that takes a whole number.
    Whole, u64
}

number_option! {
    /// An option that takes a real number.
    Real, f64
}

/// An option that takes one of a few words, each of which stands for a `T`.
#[derive(Clone, Debug)]
pub struct Choice<T: 'static> {
    label: Label,
    /// Never empty.
    choices: &'static [(&'static str, T)],
}

impl<T: Copy> Choice<T> {
    /// Declares `--name PLACEHOLDER`. The first choice is the default.
    ///
    /// # Panics
    /// If there are no choices: in a constant, that is when it is compiled.
    pub const fn new(
        name: &'static str,
        placeholder: &'static str,
        choices: &'static [(&'static str, T)],
        help: &'static str,
    ) -> Self {
        assert!(!choices.is_empty(), "a choice needs at least one word");
        let label = Label::new(name, placeholder, help);
        Self { label, choices }
    }

    /// What was chosen, or else the default.
    pub fn get(&self, options: &Options<'_>) -> T {
        self.given(options).unwrap_or(self.choices[0].1)
    }

    /// What was chosen, if anything was.
    pub fn given(&self, options: &Options<'_>) -> Option<T> {
        let Value::Choice(given) = options.value(&self.label)? else {
            return None;
        };
        let (_, choice) = self.choices.iter().find(|(word, _)| word == given)?;
        Some(*choice)
    }

    /// The setting that gives it `word`.
    pub fn set(&self, word: &str) -> Setting {
        self.label.set(Value::Choice(word.into()))
    }
}

impl<T> Declare for Choice<T> {
    fn declare(&self) -> Declaration {
        let words = self.choices.iter().map(|&(word, _)| word.into());
        self.label.declare(Kind::Choice(words.collect()))
    }
}

/// An option that names a file, which the host reads.
#[derive(Clone, Debug)]
pub struct File(Label);

impl File {
    /// Declares `--name FILE`.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self(Label::new(name, "FILE", help))
    }

    /// The file's contents, if one was named.
    pub fn get<'a>(&self, options: &Options<'a>) -> Option<Input<'a>> {
        let mut files = options.file_names().zip(options.files).zip(1..);
        let ((_, bytes), number) = files.find(|((name, _), _)| *name == self.0.name)?;
        Some(Input::numbered(number, bytes))
    }

    /// The setting that gives it. The contents go to [`Options::with_files`].
    pub fn set(&self) -> Setting {
        self.0.set(Value::File)
    }
}

impl Declare for File {
    fn declare(&self) -> Declaration {
        self.0.declare(Kind::File)
    }
}

/// An option that names a cell.
#[derive(Clone, Debug)]
pub struct Place(Label);

impl Place {
    /// Declares `--name ROW,COL`.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self(Label::new(name, "ROW,COL", help))
    }

    /// The cell, if one was named.
    pub fn get(&self, options: &Options<'_>) -> Option<Cell> {
        match options.value(&self.0)? {
            Value::Cell(cell) => Some(*cell),
            _ => None,
        }
    }

    /// The setting that gives it `cell`.
    pub fn set(&self, cell: Cell) -> Setting {
        self.0.set(Value::Cell(cell))
    }
}

impl Declare for Place {
    fn declare(&self) -> Declaration {
        self.0.declare(Kind::Cell)
    }
}

/// An option that takes two real numbers, such as a point's.
#[derive(Clone, Debug)]
pub struct Pair(Label);

impl Pair {
    /// Declares `--name PLACEHOLDER`.
    pub const fn new(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self(Label::new(name, placeholder, help))
    }

    /// The numbers, which are finite, if they were given.
    pub fn get(&self, options: &Options<'_>) -> Option<[f64; 2]> {
        match options.value(&self.0)? {
            Value::Pair(pair) => Some(*pair),
            _ => None,
        }
    }

    /// The setting that gives it `pair`.
    pub fn set(&self, pair: [f64; 2]) -> Setting {
        self.0.set(Value::Pair(pair))
    }
}

impl Declare for Pair {
    fn declare(&self) -> Declaration {
        self.0.declare(Kind::Pair)
    }
}

/// An option that takes a whole number, which may be negative.
#[derive(Clone, Debug)]
pub struct Signed {
    label: Label,
    range: RangeInclusive<i64>,
}

impl Signed {
    /// Declares `--name PLACEHOLDER`.
    pub const fn new(
        name: &'static str,
        placeholder: &'static str,
        range: RangeInclusive<i64>,
        help: &'static str,
    ) -> Self {
        let label = Label::new(name, placeholder, help);
        Self { label, range }
    }

    /// The number, which is in the range, if one was given.
    pub fn get(&self, options: &Options<'_>) -> Option<i64> {
        match options.value(&self.label)? {
            Value::Signed(number) => Some(*number),
            _ => None,
        }
    }

    /// The setting that gives it `number`.
    pub fn set(&self, number: i64) -> Setting {
        self.label.set(Value::Signed(number))
    }
}

impl Declare for Signed {
    fn declare(&self) -> Declaration {
        let (min, max) = self.range.clone().into_inner();
        self.label.declare(Kind::Signed { min, max })
    }
}
