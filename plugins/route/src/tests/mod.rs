mod formats;
mod judging;
mod robots;
mod scenarios;

use std::f64::consts::SQRT_2;

use grelha_plugin::contract::Setting;

use super::*;
use crate::options::*;

/// The source that `grelha new` hands out, compiled here so that it cannot go stale.
#[path = "../../template/lib.rs"]
mod template;

/// A run of the plugin that has not started.
struct Run {
    file: Vec<u8>,
    settings: Vec<Setting>,
    job: Job,
}

fn run(file: impl Into<Vec<u8>>) -> Run {
    Run {
        file: file.into(),
        settings: Vec::new(),
        job: Job::detached(),
    }
}

impl Run {
    fn with(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    fn between(self, from: [f64; 2], to: [f64; 2]) -> Self {
        self.with(FROM.set(from)).with(TO.set(to))
    }

    /// From the first cell to the last of a map with these sides.
    fn across(self, rows: u32, cols: u32) -> Self {
        self.between([0.0; 2], [rows - 1, cols - 1].map(f64::from))
    }

    fn beside(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.job = self.job.with_file(name, contents);
        self
    }

    fn request(&self) -> Result<Request<'_>> {
        let options = Options::new(self.settings.clone());
        Plugin::parse(Input::new(&self.file), &options, &self.job)
    }

    /// The cost of each cell that a solver is sent, with a line a row.
    #[track_caller]
    fn costs(&self) -> String {
        let ground = self.request().unwrap().ground;
        let costs = Vec::from_iter(ground.size().cells().map(|it| ground.cost(it).to_string()));
        let rows = costs.chunks(ground.size().cols() as usize);
        Vec::from_iter(rows.map(|row| row.join(" "))).join("\n")
    }

    #[track_caller]
    fn text(&self) -> String {
        let request = self.request().unwrap();
        let answer = Plugin::solve(request, &self.job).unwrap();
        let text = Output::collect(|out| Plugin::write_text(&request, &answer, out, &self.job));
        String::from_utf8(text.unwrap()).unwrap()
    }

    #[track_caller]
    fn verdict(&self, printed: &str) -> Verdict {
        let request = self.request().unwrap();
        let answer = Plugin::solve(request, &self.job).unwrap();
        Plugin::judge_text(&request, &answer, Input::new(printed), &self.job).unwrap()
    }

    /// The warnings of a whole run, a line each.
    #[track_caller]
    fn warnings(&self) -> String {
        self.text();
        self.job.warnings().join("\n")
    }

    /// Checks that the file is refused for that reason, at its `^` if it has one.
    #[track_caller]
    fn check_refused(mut self, why: &str) {
        let mark = self.file.iter().position(|&byte| byte == b'^');
        self.file.retain(|&byte| byte != b'^');
        let (error, file) = (self.request().unwrap_err(), self.file.escape_ascii());
        assert!(error.to_string().contains(why), "{file}: {error}");
        assert_eq!(error.span().map(|span| span.start as usize), mark, "{file}");
    }
}

#[test]
fn a_route_pays_for_each_cell_that_it_enters() {
    assert_eq!(run("S911\n1919\n111E").text(), "4.414214\nS SE E E\n");
    assert_eq!(run("E.3S2.G").text(), "4\nE E E\n");
    assert_eq!(run("S.E").with(TO.set([0.0; 2])).text(), "0\n\n");
}

#[test]
fn an_end_must_be_a_cell_of_the_map() {
    for (to, why) in [
        (
            [0.0, 3.0],
            "--to 0,3 is outside the map, whose cells are 0,0 to 0,2",
        ),
        ([-1.0, 0.0], "--to -1,0 is outside"),
        ([0.0, 1.5], "--to 0,1.5 is not a cell"),
    ] {
        run("S..").with(TO.set(to)).check_refused(why);
    }
    run("S..").check_refused("no goal: give --to, as ROW,COL");
    run("..E").check_refused("no start: give --from");
}

#[test]
fn a_blocked_end_is_unreachable_and_says_why() {
    const SHORE: &str = "type octile\nheight 1\nwidth 4\nmap\nW.@W";
    let shore = |from, to| run(SHORE).between([0.0, from], [0.0, to]);
    for (run, why) in [
        (shore(1.0, 2.0), "the goal is on a blocked cell, at 0,2"),
        (shore(2.0, 1.0), "the start is on a blocked cell, at 0,2"),
        (shore(1.0, 0.0), "the goal is on water"),
        (shore(0.0, 1.0), "the goal is on land"),
        (
            run("S..E#").with(CLEARANCE.set(1.0)),
            "the goal is within the clearance",
        ),
    ] {
        assert!(run.warnings().starts_with(why), "{why}");
        assert_eq!(run.text(), "unreachable\n");
    }
    assert_eq!(shore(0.0, 3.0).warnings(), "");
}

#[test]
fn clearance_reaches_exactly_its_radius_and_not_from_outside() {
    let costs = |radius| run("#..\n.2.\nS.E").with(CLEARANCE.set(radius)).costs();
    assert_eq!(costs(0.99), "0 1 1\n1 2 1\n1 1 1");
    assert_eq!(costs(1.0), "0 0 1\n0 2 1\n1 1 1");
    assert_eq!(costs(SQRT_2 - 5e-10), "0 0 1\n0 0 1\n1 1 1");
    assert_eq!(costs(SQRT_2 - 2e-9), costs(1.0));
    assert_eq!(costs(1e9), "0 0 0\n0 0 0\n0 0 0");
}

#[test]
fn waypoints_are_geometric_and_need_even_costs() {
    let line = |file| run(file).with(WAYPOINTS.set());
    assert_eq!(
        line("7,7,7\n7,7,7").across(2, 3).text(),
        "2.236068\n0,0\n1,2\n"
    );
    assert_eq!(line("S#E\n...").text(), "4\n0,0\n1,0\n1,2\n0,2\n");
    assert_eq!(line("SE").with(TO.set([0.0; 2])).text(), "0\n0,0\n");
    line("S2E").check_refused("costs are all equal");
    line("SE").with(CORNERS.set("cut")).check_refused("strict");
}
