//! A mouse for the `mms` simulator (<https://github.com/mackorone/mms>), which it talks to on stdin
//! and stdout. It explores until it has proved the fastest run, comes home, and drives that run.
//!
//! In the simulator, give `cargo build --release --example mms` as the build command, and
//! `target/release/examples/mms` as the run command.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::str::FromStr;

use grelha_core::mouse::{self, Advice, Aim, Explorer, Times, Wall};
use grelha_core::{Cell, Col, Heading, Row, Size, Topology};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    // Stdout is the simulator's. It shows stderr to the user.
    match compete(io::stdin().lock(), io::stdout().lock()) {
        Ok(report) => eprintln!("{report}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn compete(replies: impl BufRead, commands: impl Write) -> Result<String> {
    let mut line = Line { replies, commands };
    let (cols, rows) = (line.ask("mazeWidth")?, line.ask("mazeHeight")?);
    let (size, start) = (Size::new(rows, cols)?, Cell::new(Row(rows - 1), Col(0)));
    let middle = |side: u32| [(side - 1) / 2, side / 2];
    let goals = middle(rows).map(|row| middle(cols).map(|col| Cell::new(Row(row), Col(col))));

    let times = &Times::DEFAULT;
    let (squares, words) = (
        &mut vec![0u32; size.area()],
        &mut vec![0; mouse::fastest_words(size, times)],
    );
    let aim = Aim::Fastest { times, words };
    let explorer = &mut Explorer::new(size, start, goals.as_flattened(), squares, aim)?;
    let mut robot = Robot {
        line,
        here: start,
        facing: Heading::North,
    };
    loop {
        robot.sense(explorer)?;
        match explorer.advise(robot.here, robot.facing)? {
            Advice::Go(way) => _ = robot.drive(way, explorer)?,
            Advice::Look(side) => robot.face(side)?,
            Advice::WalledIn => return Err("the centre is walled in".into()),
            Advice::Stranded => return Err("the way home is walled off".into()),
            Advice::Home => {
                let run = explorer.best_run()?;
                let run = run.map(|run| (run.cost, Vec::from_iter(run.moves)));
                let (time, moves) = run.ok_or("there is no run")?;
                if robot.race(&moves, explorer)? {
                    let legs = Vec::from_iter(mouse::legs(moves).map(|leg| leg.to_string()));
                    return Ok(format!("The fastest run takes {time}: {}", legs.join(" ")));
                }
            }
        }
    }
}

/// The protocol: a line out, and a line back.
struct Line<R, W> {
    replies: R,
    commands: W,
}

impl<R: BufRead, W: Write> Line<R, W> {
    fn ask<T: FromStr>(&mut self, command: &str) -> Result<T> {
        writeln!(self.commands, "{command}")?;
        self.commands.flush()?;
        let mut reply = String::new();
        if self.replies.read_line(&mut reply)? == 0 {
            return Err(format!("the simulator did not answer `{command}`").into());
        }
        reply
            .trim()
            .parse()
            .map_err(|_| unexpected(command, &reply))
    }

    /// Whether the mouse moved, and did not crash.
    fn order(&mut self, command: &str) -> Result<bool> {
        match self.ask::<String>(command)?.as_str() {
            "ack" => Ok(true),
            "crash" if command == "moveForward" => Ok(false),
            reply => Err(unexpected(command, reply)),
        }
    }
}

fn unexpected(command: &str, reply: &str) -> Box<dyn Error> {
    format!("the simulator answered `{command}` with {:?}", reply.trim()).into()
}

struct Robot<R, W> {
    line: Line<R, W>,
    here: Cell,
    facing: Heading,
}

impl<R: BufRead, W: Write> Robot<R, W> {
    /// Reads only unseen walls, so that a sensor cannot undo what a crash has taught.
    fn sense(&mut self, explorer: &mut Explorer<'_, u32>) -> Result<()> {
        let ahead = self.facing;
        for (side, sensor) in [
            (ahead, "wallFront"),
            (ahead.left(), "wallLeft"),
            (ahead.right(), "wallRight"),
        ] {
            if explorer.wall(self.here, side) == Wall::Unseen {
                explorer.see(self.here, side, Wall::closed_if(self.line.ask(sensor)?))?;
            }
        }
        Ok(())
    }

    fn face(&mut self, way: Heading) -> Result<()> {
        while self.facing != way {
            let (turn, facing) = match self.facing.left() {
                left if left == way => ("turnLeft", left),
                _ => ("turnRight", self.facing.right()),
            };
            self.line.order(turn)?;
            self.facing = facing;
        }
        Ok(())
    }

    /// Moves one cell, and says whether it could.
    fn drive(&mut self, way: Heading, explorer: &mut Explorer<'_, u32>) -> Result<bool> {
        self.face(way)?;
        let has_moved = self.line.order("moveForward")?;
        explorer.see(self.here, way, Wall::closed_if(!has_moved))?;
        let next = explorer.size().neighbour(self.here, way, Topology::Bounded);
        self.here = next.filter(|_| has_moved).unwrap_or(self.here);
        Ok(has_moved)
    }

    /// Drives a run, and says whether it got to the end. After a crash there is more to explore.
    fn race(&mut self, moves: &[Heading], explorer: &mut Explorer<'_, u32>) -> Result<bool> {
        for &way in moves {
            if !self.drive(way, explorer)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;
    use std::thread;

    use grelha_core::rand_core::SeedableRng;
    use grelha_core::{Maze, Word, mazes};
    use rand_xoshiro::Xoshiro128PlusPlus;

    use super::*;

    type Walls = Maze<Vec<Word>>;

    /// What the simulator saw.
    #[derive(Default)]
    struct Log {
        /// The moves since the mouse last left the start.
        run: Vec<Heading>,
        crashes: usize,
    }

    /// Plays the simulator over pipes. Every `blind`th reading misses a wall.
    fn simulate(maze: &Walls, blind: usize) -> (Result<String>, Log) {
        let ((replies, mut answer), (heard, commands)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let size = maze.size();
        let start = Cell::new(Row(size.rows() - 1), Col(0));
        let simulator = move || {
            let (mut log, mut here, mut facing) = (Log::default(), start, Heading::North);
            for (count, command) in (1..).zip(BufReader::new(heard).lines()) {
                let wall = |side| (!maze.is_open(here, side) && count % blind != 0).to_string();
                let mut reply = "ack".to_owned();
                match (command.unwrap().as_str(), maze.step(here, facing)) {
                    ("mazeWidth", _) => reply = size.cols().to_string(),
                    ("mazeHeight", _) => reply = size.rows().to_string(),
                    ("wallFront", _) => reply = wall(facing),
                    ("wallLeft", _) => reply = wall(facing.left()),
                    ("wallRight", _) => reply = wall(facing.right()),
                    ("turnLeft", _) => facing = facing.left(),
                    ("turnRight", _) => facing = facing.right(),
                    ("moveForward", None) => {
                        (reply, log.crashes) = ("crash".into(), log.crashes + 1)
                    }
                    ("moveForward", Some(next)) => {
                        log.run.retain(|_| here != start);
                        log.run.push(facing);
                        here = next;
                    }
                    (other, _) => panic!("the simulator knows no `{other}`"),
                }
                write!(answer, "{reply}\r\n").unwrap();
            }
            log
        };
        thread::scope(|scope| {
            let simulator = scope.spawn(simulator);
            (
                compete(BufReader::new(replies), commands),
                simulator.join().unwrap(),
            )
        })
    }

    #[test]
    fn it_drives_the_fastest_run_even_if_its_sensors_miss_walls() {
        let mut crashes = 0;
        for (seed, (rows, cols)) in (0..).zip([(16, 16), (16, 16), (7, 12), (12, 5)]) {
            let (size, times) = (Size::new(rows, cols).unwrap(), &Times::DEFAULT);
            let stores = [vec![0; size.words()], vec![0; size.words()]];
            let (scratch, rng) = (
                &mut vec![0; mazes::perfect_words(size)],
                &mut Xoshiro128PlusPlus::seed_from_u64(seed),
            );
            let maze = mouse::contest_maze(size, stores, scratch, rng).unwrap();
            let is_centre = |at: u32, side: u32| (2 * at + 1).abs_diff(side) <= 1;
            let centre = size
                .cells()
                .filter(|it| is_centre(it.row.0, rows) && is_centre(it.col.0, cols));
            let (start, words) = (
                Cell::new(Row(rows - 1), Col(0)),
                &mut vec![0; mouse::fastest_words(size, times)],
            );
            let best = mouse::fastest_run(&maze, start, &Vec::from_iter(centre), times, words);
            let best = best.unwrap().unwrap().cost;
            for blind in [usize::MAX, 11] {
                let (report, log) = simulate(&maze, blind);
                assert!(
                    report
                        .unwrap()
                        .starts_with(&format!("The fastest run takes {best}: "))
                );
                assert_eq!(times.of(log.run), Some(best));
                assert!(blind == 11 || log.crashes == 0);
                crashes += log.crashes;
            }
        }
        assert!(crashes > 0);
    }

    #[test]
    fn a_closed_maze_and_a_strange_reply_are_errors() {
        let walled = Maze::walled(
            Size::of::<4, 4>(),
            Topology::Bounded,
            [vec![0; 4], vec![0; 4]],
        );
        let error = |outcome: Result<String>| outcome.unwrap_err().to_string();
        assert_eq!(
            error(simulate(&walled.unwrap(), usize::MAX).0),
            "the centre is walled in"
        );
        let said = |replies: &str| error(compete(replies.as_bytes(), io::sink()));
        assert_eq!(
            said("4\n4\nyes\n"),
            "the simulator answered `wallFront` with \"yes\""
        );
        assert_eq!(said("4\n"), "the simulator did not answer `mazeHeight`");
    }
}
