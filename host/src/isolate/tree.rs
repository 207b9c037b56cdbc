//! A supervisor's command and every process that it starts: their memory, and their end.
//!
//! Linux lists them, and hands orphans to the supervisor, so none gets away. Other systems have
//! only the process group, and learn of its memory when it has ended.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, kill_process, kill_process_group,
    setrlimit, wait,
};

use super::limits::Memory;
use super::procfs::{Process, descendants};
use super::usage::Usage;

/// All the descendants of this process. Dropping it ends them.
pub(super) struct ProcessTree {
    group: Pid,
    peak: Memory,
}

impl ProcessTree {
    /// Starts `command` so that it dumps no core and, where the system can, keeps to `processors`
    /// and does not outlive this process.
    pub(super) fn start(command: &mut Command, processors: &[usize]) -> io::Result<(Self, Child)> {
        // Linux ignores a limit of 0 when cores go to a pipe, as under systemd. It takes 1 for a
        // refusal there, and that is too small for a file. A hard limit of 0 cannot be raised.
        let [current, maximum] = [Some(cfg!(target_os = "linux").into()); 2];
        _ = setrlimit(Resource::Core, Rlimit { current, maximum });
        confine(command, processors)?;
        let leader = command.process_group(0).spawn()?;
        let (group, peak) = (Pid::from_child(&leader), Memory::default());
        Ok((Self { group, peak }, leader))
    }

    /// Looks at their resident memory, and gives the most that it has been seen to be.
    pub(super) fn peak_memory(&mut self) -> Memory {
        let processes = descendants(getpid());
        // Processes mostly map the same libraries, so only the largest share of files is counted.
        let (mut own, mut files) = (0, 0);
        for (its_own, its_files) in processes.iter().copied().filter_map(Process::resident) {
            (own, files) = (own + its_own, files.max(its_files));
        }
        // That counts a shared page once for each process, so a record needs a closer look. It
        // needs two, since the others' shares grow if a process ends during one.
        for _ in 0..2 {
            if processes.len() > 1 && Memory::kibibytes(own + files) > self.peak {
                own = own.min(
                    processes
                        .iter()
                        .copied()
                        .filter_map(Process::proportional)
                        .sum(),
                );
            }
        }
        self.peak = self.peak.max(Memory::kibibytes(own + files));
        self.peak
    }

    pub(super) fn signal(&self, signal: Signal) {
        _ = kill_process_group(self.group, signal);
        for process in descendants(getpid()) {
            _ = kill_process(process.id, signal);
        }
    }

    /// Ends them, and gives all that they used.
    pub(super) fn end(self) -> Usage {
        let seen = self.peak;
        drop(self);
        let mut usage = Usage::of_children();
        usage.peak_memory = usage.peak_memory.max(seen);
        usage
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        _ = kill_process_group(self.group, Signal::KILL);
        // One may fork between the listing and the signal, so go on until there is no child at all.
        while let Ok(ended) = wait(WaitOptions::NOHANG) {
            if ended.is_none() {
                self.signal(Signal::KILL);
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn confine(_: &mut Command, _: &[usize]) -> io::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn confine(command: &mut Command, processors: &[usize]) -> io::Result<()> {
    use rustix::process::{set_child_subreaper, set_parent_process_death_signal};
    use rustix::thread::{CpuSet, sched_setaffinity};

    // A core that is dumped in spite of its limit then holds no memory, and so takes no time.
    _ = std::fs::write("/proc/self/coredump_filter", "0");
    set_child_subreaper(Some(getpid()))?;
    let mut kept = CpuSet::new();
    processors.iter().for_each(|&processor| kept.set(processor));
    let before_exec = move || {
        // Some containers forbid it, and the solver is still told how many threads to use.
        _ = sched_setaffinity(None, &kept);
        Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
    };
    // SAFETY: between fork and exec it makes system calls only: no allocation, and no lock.
    unsafe { command.pre_exec(before_exec) };
    Ok(())
}
