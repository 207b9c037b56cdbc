//! A supervisor's command and every process that it starts: their memory, and their end.
//!
//! Linux lists a process's children, and hands orphans to the supervisor, so none gets away. Other
//! systems have only the process group, and learn of its memory when it has ended.

use std::io;
use std::num::NonZeroU32;
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, kill_process, kill_process_group,
    setrlimit, wait,
};

use super::limits::Memory;

/// All the descendants of this process. Dropping it ends them.
pub(super) struct ProcessTree {
    group: Pid,
    peak: Memory,
}

impl ProcessTree {
    /// `leader` must lead a process group.
    pub(super) fn of(leader: &Child) -> Self {
        Self {
            group: Pid::from_child(leader),
            peak: Memory::default(),
        }
    }

    /// Their resident memory now.
    pub(super) fn weigh(&mut self) -> Memory {
        // Processes mostly map the same libraries, so only the largest share of files is counted.
        let (mut own, mut files) = (0, 0);
        for [anonymous, shared, file] in descendants().into_iter().filter_map(resident_kibibytes) {
            own += anonymous + shared;
            files = file.max(files);
        }
        let now = Memory::kibibytes(own + files);
        self.peak = self.peak.max(now);
        now
    }

    /// Ends them, and gives the most resident memory that they ever had.
    pub(super) fn end(self) -> Memory {
        let seen = self.peak;
        drop(self);
        seen.max(largest_child())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        _ = kill_process_group(self.group, Signal::KILL);
        // One may fork between the listing and the blow, so go on until there is no child at all.
        while let Ok(ended) = wait(WaitOptions::NOHANG) {
            if ended.is_none() {
                for process in descendants() {
                    _ = kill_process(process, Signal::KILL);
                }
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

/// The kernel knows the exact peak, but only of the largest single process that has ended.
#[allow(unsafe_code)]
fn largest_child() -> Memory {
    // SAFETY: zeros are a valid `rusage`, and the call writes nothing but that.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let per_kibibyte = if cfg!(target_vendor = "apple") {
        1024
    } else {
        1
    };
    Memory::kibibytes(u64::try_from(usage.ru_maxrss / per_kibibyte).unwrap_or(0))
}

fn descendants() -> Vec<Pid> {
    let mut found = children(getpid());
    let mut visited = 0;
    while let Some(&process) = found.get(visited) {
        found.extend(children(process));
        visited += 1;
    }
    found
}

fn children(process: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    let lists = threads.into_iter().flatten().flatten();
    let lists = lists.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let numbers: String = lists.collect::<Vec<_>>().join(" ");
    let numbers = numbers.split_whitespace().filter_map(|id| id.parse().ok());
    numbers.filter_map(Pid::from_raw).collect()
}

fn resident_kibibytes(process: Pid) -> Option<[u64; 3]> {
    // The process's name comes first, and need not be UTF-8.
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name| {
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        line.split_whitespace().next()?.parse().ok()
    };
    Some([field("RssAnon:")?, field("RssShmem:")?, field("RssFile:")?])
}

/// Arranges that `command` leaves no core file and, where the system can, that it uses at most
/// `threads` processors and that nothing of it outlives this process.
pub(super) fn confine(command: &mut Command, threads: NonZeroU32) -> io::Result<()> {
    let (current, maximum) = (Some(0), Some(0));
    setrlimit(Resource::Core, Rlimit { current, maximum })?;
    system::confine(command, threads)
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{Command, NonZeroU32, io};

    pub(super) fn confine(_: &mut Command, _: NonZeroU32) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{set_child_subreaper, set_parent_process_death_signal};
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use super::{Command, NonZeroU32, Signal, getpid, io};

    #[allow(unsafe_code)]
    pub(super) fn confine(command: &mut Command, threads: NonZeroU32) -> io::Result<()> {
        set_child_subreaper(Some(getpid()))?;
        let before_exec = move || {
            // Some containers forbid it, and the solver is still told how many threads to use.
            _ = keep_to_processors(threads);
            Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
        };
        // SAFETY: between fork and exec it makes system calls only: no allocation, and no lock.
        unsafe { command.pre_exec(before_exec) };
        Ok(())
    }

    /// Starts from the processor that the scheduler chose, which is likely to be an idle one.
    fn keep_to_processors(count: NonZeroU32) -> rustix::io::Result<()> {
        let allowed = sched_getaffinity(None)?;
        let current = sched_getcpu().min(CpuSet::MAX_CPU);
        let order = (current..CpuSet::MAX_CPU).chain(0..current);
        let usable = order.filter(|&processor| allowed.is_set(processor));
        let mut kept = CpuSet::new();
        usable
            .take(count.get() as usize)
            .for_each(|processor| kept.set(processor));
        sched_setaffinity(None, &kept)
    }
}
