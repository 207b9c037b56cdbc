//! Text grids, tables and pictures.

use image::ExtendedColorType as Colour;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::*;

pub(super) fn png(colour: Colour, pixels: u32, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let written = PngEncoder::new(&mut file).write_image(samples, pixels, 1, colour);
    written.unwrap();
    file
}

fn costs(file: impl Into<Vec<u8>>) -> String {
    run(file).across(1, 1).costs()
}

#[test]
fn a_text_grid_is_a_character_a_cell() {
    assert_eq!(
        costs("\n#. 7\nSEG0\n\n#\n\n"),
        "0 1 1 7\n1 1 1 0\n1 1 1 1\n0 1 1 1"
    );
    assert_eq!(costs("1911"), "1 9 1 1");
    assert_eq!(costs("2 2#\n2 2#"), "2 1 2 0\n2 1 2 0");
}

#[test]
fn a_table_may_be_saved_in_many_ways() {
    for file in [
        "1 255\n0 -4",
        "1,255\n0,-4\n",
        "1;255;;\n;;;\n0;-4;;",
        "Costs\n\"1\",\"255\"\n\"0\",\"-4\"\n\"\",\"\"",
        "# by numpy\n1.0e+00\t2.55e+02\n0.0e+00\t-4.0e+00",
        "1.0 255.0\n0.0 0.0",
        "P1\tP2\n1\t255\n0\t0",
        "P5 costs\n1, 255\n0, 0",
        "resolution: 5 m\n1,255\n0,0",
        "\t1\t255\n\t0\t0",
        "#A,B\n#7,7\n#,\n1,255 # 3\n0,0,# dry",
    ] {
        assert_eq!(costs(file), "1 255\n0 0", "{file}");
        assert_eq!(run(file).across(1, 1).warnings(), "", "{file}");
    }
    assert_eq!(costs("\"12\"\n\"5\""), "12\n5");
}

#[test]
fn the_user_may_say_which_number_is_a_wall() {
    let costs = |file, wall| run(file).with(BLOCKED.set(wall)).across(1, 1).costs();
    assert_eq!(costs("0,1,-3,7", 1), "1 0 1 7");
    assert_eq!(costs("2,9999,0", 9999), "2 0 1");
    assert_eq!(costs("0,-1,1", -1), "1 0 1");
    assert_eq!(costs("01#", 0), "0 1 0");
    assert_eq!(costs("01#", 1), "1 0 0");
}

#[test]
fn a_bad_grid_or_table_is_blamed_where_it_goes_wrong() {
    for (marked, why) in [
        ("^", "expected a map"),
        ("^hello", "a table of numbers"),
        ("S.\n.^x", "a cell of a text grid"),
        ("S.\n^SE", "a second `S`"),
        ("1,2\n1^\n1,2", "has 1 cells, but the first has 2"),
        ("1,2\n1,2,^3,4", "has 4 cells"),
        ("1,^256", "--blocked 256"),
        ("1 ^2.5\n1 1", "a whole number"),
        ("1,^,2\n1,1,1", "an empty cell"),
        ("1,2\n^total cost\n1,2", "a row of whole numbers"),
        ("1,2,1\n^#,#,#\n1,2,1", "0 for a wall"),
        ("5;5;5\n^#N/A;0;0\n5;5;5", "0 for a wall"),
        ("1\t2\t^#\n1\t2\t#", "0 for a wall"),
        ("1\t^\t2\n1\t\t2", "an empty cell"),
        ("1\t2\t\n\t^1\t2", "is a cell empty"),
        ("2^,0\t3,0\n4,0\t5,0", "decimal point"),
        ("1^,5 2,5\n3,5 4,5", "decimal point"),
        ("0,1\n1,1", "ambiguous"),
        ("01\n11", "ambiguous"),
    ] {
        run(marked).across(1, 1).check_refused(why);
    }
    let sparse = ".".repeat(9000) + &"\n.".repeat(9000);
    run(sparse).check_refused("2^26");
}

#[test]
fn a_reading_that_may_surprise_has_a_warning() {
    for (file, why) in [
        ("S0\n1E", "--blocked 1"),
        ("5\n12\n7", "each digit is read as a cell"),
        ("S#E\n\n.#.\n\n.#.", "every second line"),
        ("S#  \n##\nE#", "spaces beyond"),
        ("inf,1,1\n2,2,2", "taken for a title"),
        ("X,X,X\n1,2,1", "taken for a title"),
        ("wall,1,wall\n1,2,1", "taken for a title"),
        ("0,1,2\n5,5,5", "header"),
        (",A,B\n0,5,5\n1,5,5", "index"),
        ("\"\",\"V1\",\"V2\"\n\"1\",5,5\n\"2\",5,5", "index"),
        ("# 10 10\n1 2 3\n4 5 6", "not as a table"),
    ] {
        let warnings = run(file).across(1, 1).warnings();
        assert!(warnings.contains(why), "{file}: {warnings}");
    }
    assert!(
        run("SE")
            .with(UNKNOWN.set("free"))
            .warnings()
            .contains("no effect")
    );
    for plain in ["S  \n  E", "#S#\n#E", "S0\n2E"] {
        assert_eq!(run(plain).warnings(), "", "{plain}");
    }
}

#[test]
fn a_picture_with_pixels_left_over_is_refused() {
    run(b"P5\r\n3 1\r\n255\r\n\xff\xff\x00").check_refused("CRLF");
    run(b"P5 2 1 255\n\xff\xff\x00").check_refused("more pixels");
    run("P2 2 1 255 255 255 0 0").check_refused("more pixels");
    for whole in [&b"P5 2 1 255\n\x00\xff\n"[..], b"P2 2 1 9 0 9\n# the end\n"] {
        assert_eq!(costs(whole), "0 1");
    }
}

#[test]
fn a_picture_is_blocked_where_it_is_dark_over_white() {
    let wide = |greys: [u16; 2]| greys.map(u16::to_ne_bytes).concat();
    for file in [
        b"P1\n2 1\n1 0".into(),
        b"P4 2 1\n\x80".into(),
        b"\xef\xbb\xbfP2\r\n# grey\r\n2 1\r\n255\r\n127 128\r\n".into(),
        b"P2 2 1 2 1 2".into(),
        b"P5 2 1 255\n\x7f\x80".into(),
        b"P5 2 1 1000\n\x01\xf5\x01\xf6".into(),
        png(Colour::L8, 2, &[127, 128]),
        png(Colour::L16, 2, &wide([128 * 257 - 1, 128 * 257])),
        png(Colour::Rgb8, 2, &[0, 255, 128, 255, 0, 129]),
        png(Colour::La8, 2, &[0, 128, 0, 126]),
        png(Colour::Rgba8, 2, &[0, 0, 0, 255, 0, 0, 0, 0]),
    ] {
        assert_eq!(costs(&file[..]), "0 1", "{}", file.escape_ascii());
    }
}

#[test]
fn a_picture_that_is_damaged_or_too_large_is_refused_at_once() {
    run("P5 9000 9000 255\n").check_refused("2^26 cells, not 9000 by 9000");
    run("P5 8000 8000 255\n").check_refused("promises");
    run("P2 2 1 255\n7").check_refused("cannot be read");
    run(&png(Colour::L8, 2, &[1, 2])[..30]).check_refused("cannot be read");
}

#[test]
fn only_its_own_files_are_claimed() {
    for file in [
        "S.\n.E",
        "1,2\n3,4\n",
        "P1 1 1 0",
        "image: a.png",
        "version 2",
    ] {
        assert!(Plugin::recognise(Input::new(file)), "{file}");
    }
    for file in [
        "",
        "12\n",
        "2 3\n1 1 1\n",
        "luz(0,0,1,0).",
        "0\n4 4\nend\n",
        "o---o\n|   |",
    ] {
        assert!(!Plugin::recognise(Input::new(file)), "{file}");
    }
}
