//! The stock problems, and what must hold of every call to one.

use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use grelha_core::wire::{self, Problem, WireError};
use grelha_core::{digits, mazes, mouse, route, tour, turtle, wumpus};
use grelha_plugin::Verdict;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::{self, Span};
use grelha_plugin::scene::Scene;

use crate::plugin::{CallError, Observer, Plugin};

/// A stock problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    Turtle,
    Digits,
    Wumpus,
    Tour,
    Maze,
    Route,
    Mouse,
}

/// A call that failed without a panic.
#[derive(Debug)]
pub struct Refusal {
    pub status: Status,
    pub message: String,
    pub span: Option<Span>,
}

static PLUGINS: LazyLock<[Plugin; Stock::ALL.len()]> = LazyLock::new(|| {
    let tables = [
        grelha_turtle::grelha_turtle_entry(),
        grelha_digits::grelha_digits_entry(),
        grelha_wumpus::grelha_wumpus_entry(),
        grelha_tour::grelha_tour_entry(),
        grelha_maze::grelha_maze_entry(),
        grelha_route::grelha_route_entry(),
        grelha_mouse::grelha_mouse_entry(),
    ];
    // SAFETY: these are entry points' tables.
    tables.map(|table| unsafe { Plugin::from_table(table) }.expect("a stock plugin loads"))
});

struct Host<'a> {
    /// A search for a proof ends after so many. A clock would make runs unrepeatable.
    polls: AtomicU32,
    /// The contents of any file that the input names.
    beside: &'a [u8],
}

impl Observer for Host<'_> {
    fn should_stop(&self) -> bool {
        self.polls.fetch_add(1, Ordering::Relaxed) > 50
    }

    fn fetch(&self, _: u32, _: &str) -> io::Result<(u32, &[u8])> {
        Ok((1, self.beside))
    }
}

impl Stock {
    pub const ALL: [Self; 7] = [
        Self::Turtle,
        Self::Digits,
        Self::Wumpus,
        Self::Tour,
        Self::Maze,
        Self::Route,
        Self::Mouse,
    ];

    /// The problem that a case's choice picks, and what is left of the choice.
    pub fn chosen(choice: u8) -> (Self, usize) {
        let (choice, count) = (usize::from(choice), Self::ALL.len());
        (Self::ALL[choice % count], choice / count)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        &PLUGINS[self as usize].description().name
    }

    /// Does one operation, which may fail but must say why, and must not panic.
    pub fn call(self, operation: Operation, parts: &[&[u8]]) -> Result<Vec<u8>, Refusal> {
        self.call_beside(&[], operation, parts)
    }

    /// [`Stock::call`], where any file that the input names holds `beside`.
    pub fn call_beside(
        self,
        beside: &[u8],
        operation: Operation,
        parts: &[&[u8]],
    ) -> Result<Vec<u8>, Refusal> {
        let polls = AtomicU32::new(0);
        match PLUGINS[self as usize].call(operation, parts, &Host { polls, beside }) {
            Ok(reply) => Ok(reply),
            Err(CallError::Plugin {
                status,
                message,
                span,
            }) => {
                let is_fault = [Status::PANICKED, Status::OUT_OF_MEMORY].contains(&status);
                assert!(!is_fault, "{self:?} {operation:?}: {message}");
                Err(Refusal {
                    status,
                    message,
                    span,
                })
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Does an operation that has no right to fail, but by not being offered or by a stated limit.
    pub fn demand(self, operation: Operation, parts: &[&[u8]]) -> Option<Vec<u8>> {
        let reply = self.call(operation, parts).inspect_err(|refusal| {
            let is_fair = [Status::UNSUPPORTED, Status::BAD_INPUT].contains(&refusal.status);
            assert!(is_fair, "{self:?} {operation:?}: {refusal:?}");
        });
        reply.ok()
    }

    /// Its sample files, and some that it makes.
    pub fn samples(self) -> Vec<Vec<u8>> {
        let plugins = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugins");
        let files = fs::read_dir(plugins.join(self.name()).join("samples"));
        let files = files.expect("it has samples").flatten();
        let files = files.filter_map(|file| fs::read(file.path()).ok());
        let seeds = (0..12u64).filter_map(|seed| contract::encode(&seed).ok());
        let made = seeds.filter_map(|seed| self.demand(Operation::SAMPLE, &[&seed]));
        files.chain(made).collect()
    }

    /// Whether solving `request` is quick. A few bytes can ask for a huge drawing or a long line,
    /// but any other job is no larger than its request.
    pub fn is_quick(self, request: &[u8]) -> Result<bool, WireError> {
        fn decode<P: Problem>(bytes: &[u8]) -> Result<P::Request<'_>, WireError> {
            wire::decode(P::VERSION, bytes)
        }
        Ok(match self {
            Self::Turtle => decode::<turtle::TurtleGraphics>(request)?.size.area() <= 1 << 15,
            Self::Digits => {
                let lines = decode::<digits::Digits>(request)?.lines.iter();
                lines.map(|line| line.length()).sum::<u32>() <= 1 << 10
            }
            Self::Wumpus => decode::<wumpus::Wumpus>(request)?.size().area() <= 1 << 10,
            Self::Tour => decode::<tour::Tour>(request).map(|_| true)?,
            Self::Maze => decode::<mazes::Mazes>(request).map(|_| true)?,
            Self::Route => decode::<route::Routes>(request)?.ground.size().area() <= 1 << 12,
            Self::Mouse => decode::<mouse::Mouse>(request)?.size().area() <= 1 << 10,
        })
    }

    /// Solves a sound request. The answer must then be written, drawn and judged correct.
    pub fn solve(self, request: &[u8]) -> Option<Vec<u8>> {
        let answer = self.demand(Operation::SOLVE, &[request])?;
        let solved = [request, &answer];
        let expect_correct = |operation, offered: &[u8]| {
            if let Some(verdict) = self.demand(operation, &[request, &answer, offered]) {
                assert_eq!(contract::decode(&verdict), Ok(Verdict::Correct));
            }
        };
        expect_correct(Operation::JUDGE, &answer);
        if let Some(text) = self.demand(Operation::WRITE_TEXT, &solved) {
            expect_correct(Operation::JUDGE_TEXT, &text);
        }
        self.present(solved, |operation, parts| self.demand(operation, parts));
        Some(answer)
    }

    /// Offers any bytes as another solver's answer to a request whose stock answer is `reference`.
    pub fn offer(self, request: &[u8], reference: &[u8], offered: &[u8]) {
        self.demand(Operation::JUDGE, &[request, reference, offered]);
        self.demand(Operation::JUDGE_TEXT, &[request, reference, offered]);
        // `run --solver` and `--device` write an answer that nobody has judged.
        let attempt = |operation, parts: &[&[u8]]| self.call(operation, parts).ok();
        attempt(Operation::WRITE_TEXT, &[request, offered]);
        self.present([request, offered], attempt);
    }

    /// Whatever JSON and pictures `call` gives must be well formed.
    fn present(self, solved: [&[u8]; 2], call: impl Fn(Operation, &[&[u8]]) -> Option<Vec<u8>>) {
        if let Some(json) = call(Operation::WRITE_JSON, &solved) {
            serde_json::from_slice::<serde::de::IgnoredAny>(&json).expect("it is JSON");
        }
        if let Some(drawing) = call(Operation::DRAW_TEXT, &solved) {
            String::from_utf8(drawing).expect("a drawing is UTF-8");
        }
        if let Some(scene) = call(Operation::DRAW_SCENE, &solved) {
            wire::decode::<Scene>(Scene::VERSION, &scene).expect("the scene is sound");
        }
    }
}
