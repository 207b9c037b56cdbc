//! All that is known of a race or a grading.

use std::time::Duration;

use super::entrants::Entrant;
use super::heat::{Event, Heat, Rules, Unfit};
use super::inputs::Round;
use super::lap::{Evidence, Lap};
use super::replay::SaveFolder;
use super::standing::{Standing, Totals};
use super::verdict::Verdict;
use crate::report::failure::Failure;

/// Something that went wrong and is no entrant's fault.
pub(super) struct OwnFault {
    pub(super) input: String,
    pub(super) detail: String,
    pub(super) evidence: Option<Evidence>,
}

pub(crate) struct Results<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) standings: Vec<Standing>,
    pub(super) own_faults: Vec<OwnFault>,
    /// How many inputs there are.
    pub(super) inputs: usize,
    /// The names of those that had a sure answer to judge against.
    pub(super) judged: Vec<String>,
    save_folder: SaveFolder,
}

/// A standing, in its place.
pub(super) struct Placed<'r> {
    /// In a race, only a correct solver has one.
    pub(super) rank: Option<usize>,
    pub(super) standing: &'r Standing,
    pub(super) totals: Option<Totals>,
    /// Its time, over the best time.
    pub(super) ratio: Option<f64>,
    /// The inputs that it failed on. In a grading the smallest comes first.
    pub(super) faults: Vec<&'r Lap>,
}

impl<'a> Results<'a> {
    pub(crate) fn new(
        rules: Rules<'a>,
        entrants: Vec<Entrant>,
        inputs: usize,
        save_folder: SaveFolder,
    ) -> Self {
        let standing = |entrant| Standing {
            entrant,
            laps: Vec::new(),
        };
        Self {
            rules,
            standings: entrants.into_iter().map(standing).collect(),
            own_faults: Vec::new(),
            inputs,
            judged: Vec::new(),
            save_folder,
        }
    }

    /// Notes the next round, and gives it back unless it has no sure answer.
    pub(super) fn admit(
        &mut self,
        prepared: Result<Round<Heat<'a>>, Unfit>,
    ) -> Result<Option<Round<Heat<'a>>>, Failure> {
        match prepared {
            Ok(round) => {
                self.judged.push(round.main.case.source.name.clone());
                Ok(Some(round))
            }
            Err(Unfit { case, why }) => {
                self.own_faults.push(OwnFault {
                    detail: why.into_words()?,
                    evidence: self.save_folder.evidence(&case, || None, None),
                    input: case.source.name,
                });
                Ok(None)
            }
        }
    }

    /// Adds a run of the entrant at `index` in the round at `round`, which is its last or its next.
    pub(super) fn record(&mut self, index: usize, round: usize, heat: &Heat<'_>, mut lap: Lap) {
        let standing = &mut self.standings[index];
        let Entrant {
            name,
            runner,
            barred,
            ..
        } = &standing.entrant;
        let mut evidence =
            || (self.save_folder).evidence(&heat.case, || heat.text().ok(), Some(runner));
        // A race tells of a solver's first fault alone.
        let is_told = self.rules.event == Event::Grading || standing.faults().next().is_none();
        if lap.verdict() == Verdict::NotJudged {
            self.own_faults.push(OwnFault {
                input: lap.input.clone(),
                detail: format!("{}, given the answer of {name}", lap.outcome.detail),
                evidence: evidence(),
            });
        } else if lap.verdict().is_a_fault() && is_told && barred.is_none() {
            lap.evidence = evidence();
        }
        match standing.laps.get_mut(round) {
            Some(earlier) => earlier.extend(lap),
            None => standing.laps.push(lap),
        }
    }

    /// Whether the exit status is 0.
    pub(crate) fn is_good(&self) -> bool {
        let is_correct = |standing: &Standing| standing.verdict() == Verdict::Correct;
        self.own_faults.is_empty()
            && (self.rules.event == Event::Grading || self.standings.iter().all(is_correct))
    }

    /// For each input, whether no correct solver skipped it, so that it counts towards the times.
    pub(super) fn shared(&self) -> Vec<bool> {
        let mut is_shared = vec![true; self.judged.len()];
        let standings = self.standings.iter();
        for standing in standings.filter(|it| it.verdict() == Verdict::Correct) {
            for (is_shared, lap) in is_shared.iter_mut().zip(&standing.laps) {
                *is_shared &= lap.verdict() != Verdict::Skipped;
            }
        }
        is_shared
    }

    /// The standings, best first: by mark in a grading, and in a race by quality and then time.
    pub(super) fn ranking(&self) -> Vec<Placed<'_>> {
        let is_shared = self.shared();
        let mut ranking = Vec::from_iter(self.standings.iter().map(|standing| Placed {
            rank: None,
            standing,
            totals: standing.totals(&is_shared),
            ratio: None,
            faults: standing.faults().collect(),
        }));
        let time = |it: &Placed<'_>| Some(it.totals?.timing.median.max(Duration::from_nanos(1)));
        let best_time = ranking.iter().filter_map(time).min();
        ranking.sort_by(|a, b| match (self.rules.event, a.totals, b.totals) {
            (Event::Grading, ..) => b.standing.mark().total_cmp(&a.standing.mark()),
            (_, Some(one), Some(other)) => {
                (other.lead.total_cmp(&one.lead)).then(time(a).cmp(&time(b)))
            }
            _ => {
                let merit =
                    |it: &Placed<'_>| (it.totals.is_some(), it.standing.count(Verdict::Correct));
                merit(b).cmp(&merit(a))
            }
        });
        let marks: Vec<_> = ranking.iter().map(|it| it.standing.mark()).collect();
        for (index, placed) in ranking.iter_mut().enumerate() {
            placed.ratio =
                (time(placed).zip(best_time)).map(|(time, best)| time.div_duration_f64(best));
            placed.rank = match self.rules.event {
                Event::Race => placed.totals.map(|_| index + 1),
                Event::Grading => {
                    placed.faults.sort_by_key(|lap| lap.size);
                    Some(marks.partition_point(|&mark| mark > marks[index]) + 1)
                }
            };
        }
        ranking
    }
}
