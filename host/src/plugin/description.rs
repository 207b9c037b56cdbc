//! The rules that a description must keep before a command line is built from it.

use std::collections::HashSet;

use grelha_plugin::contract::{self, Declaration, Description, Kind, RESERVED_OPTIONS, Value};

const LONGEST: usize = 1 << 16;

/// The description in `reply`, or what is wrong with it.
pub(super) fn read(reply: &[u8]) -> Result<Description, String> {
    if reply.len() > LONGEST {
        return Err(format!("it is longer than {LONGEST} bytes"));
    }
    let description: Description = contract::decode(reply).map_err(|why| why.to_string())?;
    if description.name.is_empty() {
        return Err("it gives no name".into());
    }
    check_name("problem", &description.problem)?;
    let mut seen = HashSet::new();
    if let Some(interface) = &description.interface {
        for option in interface.run_options.iter().chain(&interface.gen_options) {
            check_option(option)?;
            if !seen.insert(&option.name) {
                return Err(format!("it declares --{} twice", option.name));
            }
        }
    }
    Ok(description)
}

fn check_name(what: &str, name: &str) -> Result<(), String> {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if name.starts_with(|first: char| first.is_ascii_lowercase()) && name.bytes().all(allowed) {
        return Ok(());
    }
    Err(format!(
        "the {what} name {name:?} is not a small letter followed by small letters, digits and dashes"
    ))
}

fn check_option(Declaration { name, kind, .. }: &Declaration) -> Result<(), String> {
    check_name("option", name)?;
    if RESERVED_OPTIONS.contains(&name.as_str()) {
        return Err(format!("--{name} belongs to the host"));
    }
    let has_default = match *kind {
        Kind::Whole { default, .. } => kind.admits(&Value::Whole(default)),
        Kind::Real { default, .. } => kind.admits(&Value::Real(default)),
        Kind::Choice(ref words) => {
            words
                .iter()
                .try_for_each(|word| check_name("choice", word))?;
            !words.is_empty()
        }
        Kind::Signed { min, max } => min <= max,
        Kind::Flag | Kind::File | Kind::Cell | Kind::Pair => true,
        _ => return Err(format!("--{name} is of an unknown kind")),
    };
    if !has_default {
        return Err(format!("--{name} does not take its own default"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use grelha_plugin::contract::Interface;
    use grelha_plugin::options::{Declare, Flag, Whole};

    use super::*;

    fn fault(options: &[&dyn Declare]) -> Option<String> {
        let description = Description {
            name: "life".into(),
            version: "1".into(),
            problem: "life".into(),
            wire_version: 1,
            interface: Some(Interface {
                summary: String::new(),
                run_options: options.iter().map(|option| option.declare()).collect(),
                gen_options: vec![Flag::new("dense", "").declare()],
                dialogue: false,
                draws_beside_file: false,
            }),
        };
        read(&contract::encode(&description).unwrap()).err()
    }

    #[test]
    fn options_that_would_break_the_command_line_are_refused() {
        assert_eq!(fault(&[&Flag::new("wrap-2", "")]), None);
        for (option, why) in [
            (
                &Flag::new("json", "") as &dyn Declare,
                "belongs to the host",
            ),
            (&Flag::new("dense", ""), "twice"),
            (&Flag::new("-x", ""), "small letter"),
            (&Flag::new("", ""), "small letter"),
            (&Whole::new("steps", "N", 1..=9, 0, ""), "its own default"),
        ] {
            assert!(
                fault(&[option]).is_some_and(|fault| fault.contains(why)),
                "{why}"
            );
        }
    }
}
