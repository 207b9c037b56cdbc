//! The inputs of one call, as a plugin may ask about them: their names, and the files that they name.

use std::io;
use std::num::NonZeroU32;

use elsa::sync::FrozenVec;
use grelha::Observer;

use super::source::Source;

/// A file that an input named.
#[derive(Debug)]
pub(crate) struct Named {
    /// The number of that input.
    beside: u32,
    /// Its words for the file.
    pub(crate) asked: String,
    pub(crate) source: Source,
}

/// Serves a call's files, and passes all else on to another observer.
pub(crate) struct Reading<'a> {
    observer: &'a dyn Observer,
    /// A call that generates has none.
    main: Option<&'a Source>,
    of_options: &'a [Source],
    named: FrozenVec<Box<Named>>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(
        observer: &'a dyn Observer,
        main: Option<&'a Source>,
        of_options: &'a [Source],
    ) -> Self {
        Self {
            observer,
            main,
            of_options,
            named: FrozenVec::new(),
        }
    }

    /// The input of that number.
    pub(crate) fn source(&self, input: u32) -> Option<&Source> {
        let Some(index) = (input as usize).checked_sub(1) else {
            return self.main;
        };
        let named = || Some(&self.named.get(index - self.of_options.len())?.source);
        self.of_options.get(index).or_else(named)
    }

    /// The files that were fetched, in order.
    pub(crate) fn into_named(self) -> Vec<Named> {
        let named = self.named.into_vec().into_iter();
        named.map(|file| *file).collect()
    }
}

impl Observer for Reading<'_> {
    fn threads(&self) -> NonZeroU32 {
        self.observer.threads()
    }

    fn warn(&self, message: &str) {
        self.observer.warn(message);
    }

    fn progress(&self, done: u64, total: u64, note: &str) {
        self.observer.progress(done, total, note);
    }

    fn should_stop(&self) -> bool {
        self.observer.should_stop()
    }

    fn name(&self, input: u32) -> Option<&str> {
        self.source(input)?.file()?.file_name()?.to_str()
    }

    /// A file that is asked for again is not read again.
    fn fetch(&self, beside: u32, path: &str) -> io::Result<(u32, &[u8])> {
        let is_asked = |file: &Named| file.beside == beside && file.asked == path;
        let index = match self.named.iter().position(is_asked) {
            Some(index) => index,
            None => {
                let input = self.source(beside).ok_or(io::ErrorKind::InvalidInput)?;
                self.named.push_get_index(Box::new(Named {
                    beside,
                    asked: path.into(),
                    source: input.read_beside(path)?,
                }))
            }
        };
        let number = (1 + self.of_options.len() + index) as u32;
        let file = self.source(number).expect("it has been fetched");
        Ok((number, &file.bytes))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_named_file_comes_once_from_the_folder_of_the_input_that_names_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("maps")).unwrap();
        for name in ["main", "maps/option", "floor", "maps/floor"] {
            fs::write(path(name), name).unwrap();
        }
        let [main, option] = ["main", "maps/option"].map(|name| Source::read(Some(&path(name))));
        let (main, options) = (main.unwrap(), [option.unwrap()]);
        let reading = Reading::new(&(), Some(&main), &options);

        assert_eq!(reading.fetch(0, "floor").unwrap(), (2, &b"floor"[..]));
        assert_eq!(reading.fetch(1, "floor").unwrap(), (3, &b"maps/floor"[..]));
        fs::write(path("floor"), "changed").unwrap();
        assert_eq!(reading.fetch(0, "floor").unwrap(), (2, &b"floor"[..]));
        let names = [0, 1, 3, 4].map(|input| reading.name(input));
        assert_eq!(names, [Some("main"), Some("option"), Some("floor"), None]);

        let refusal = |path| reading.fetch(0, path).unwrap_err().to_string();
        assert!(refusal("maps").ends_with("maps: it is not an ordinary file"));
        assert!(refusal("roof").contains("roof: No such file"));
        assert_eq!(reading.into_named().len(), 2);
    }
}
