//! Every problem's requests and answers. The case's choice picks the problem, its first part is a
//! request, and its second is another solver's answer.

use grelha_plugin::abi::Operation;

use crate::{Case, Stock, plant, reader};

/// Starts the corpus from the samples' requests, each with its answer.
pub fn seed() {
    let mut seeds = Vec::new();
    for (choice, problem) in (0..).zip(Stock::ALL) {
        for request in reader::requests(problem) {
            let answer = problem.demand(Operation::SOLVE, &[&request]);
            let case = Case {
                choice,
                first: &request,
                second: &answer.unwrap_or_default(),
            };
            seeds.push(case.bytes());
        }
    }
    plant("messages", seeds);
}

/// Tries one input.
pub fn fuzz(input: &[u8]) {
    let case = Case::read(input);
    let (problem, _) = Stock::chosen(case.choice);
    let (request, offered) = (case.first, case.second);
    match problem.is_quick(request) {
        Ok(true) => {
            if let Some(reference) = problem.solve(request) {
                problem.offer(request, &reference, offered);
            }
        }
        Ok(false) => {}
        Err(fault) => {
            for operation in [
                Operation::SOLVE,
                Operation::WRITE_TEXT,
                Operation::DRAW_SCENE,
                Operation::JUDGE,
            ] {
                let reply = problem.call(operation, &[request, offered, offered]);
                assert!(reply.is_err(), "{operation:?} went on though {fault}");
            }
        }
    }
}
