//! What Linux tells of processes in `/proc`. Other systems seem to have none.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use rustix::process::Pid;

/// A process, and the one that it is a child of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Process {
    pub(super) id: Pid,
    parent: Pid,
}

/// Every process under `root`, each after its parent.
pub(super) fn descendants(root: Pid) -> Vec<Process> {
    // Only a kernel built with `CONFIG_PROC_CHILDREN` has these lists.
    static HAS_LISTS: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *HAS_LISTS {
        return walk(root, listed_children);
    }
    let all = every_process();
    walk(root, |parent| children_among(&all, parent))
}

fn walk(root: Pid, children: impl Fn(Pid) -> Vec<Process>) -> Vec<Process> {
    let mut found = children(root);
    let mut visited = 0;
    while let Some(process) = found.get(visited) {
        found.extend(children(process.id));
        visited += 1;
    }
    found
}

fn listed_children(parent: Pid) -> Vec<Process> {
    let threads = fs::read_dir(format!("/proc/{parent}/task"));
    let lists = threads.into_iter().flatten().flatten();
    let lists = lists.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let numbers = lists.collect::<Vec<_>>().join(" ");
    let ids = numbers.split_whitespace().filter_map(pid);
    ids.map(|id| Process { id, parent }).collect()
}

fn every_process() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| pid(entry.file_name().to_str()?));
    let with_parent = |id| {
        let parent = pid(stat(id)?.split(' ').nth(1)?)?;
        Some(Process { id, parent })
    };
    ids.filter_map(with_parent).collect()
}

fn children_among(all: &[Process], parent: Pid) -> Vec<Process> {
    let children = all.iter().filter(|process| process.parent == parent);
    children.copied().collect()
}

fn pid(number: &str) -> Option<Pid> {
    Pid::from_raw(number.parse().ok()?)
}

/// Whether a signal has stopped it, as Ctrl-Z does.
pub(super) fn is_stopped(process: Pid) -> bool {
    stat(process).is_some_and(|fields| fields.starts_with('T'))
}

/// The fields after the name, which may hold any bytes: the state, the parent, and more.
fn stat(process: Pid) -> Option<String> {
    Some(read(process, "stat")?.rsplit_once(") ")?.1.into())
}

fn read(process: Pid, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{process}/{file}")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

impl Process {
    /// Its resident kibibytes: those that no file backs, and those of files. This is quick.
    pub(super) fn resident(self) -> Option<(u64, u64)> {
        let [anonymous, shared, files] =
            self.kibibytes("status", ["RssAnon:", "RssShmem:", "RssFile:"])?;
        Some((anonymous + shared, files))
    }

    /// The first of those, with each page divided among the processes that map it: its
    /// proportional set size. The kernel walks the page tables for this.
    pub(super) fn proportional(self) -> Option<u64> {
        if self.borrows_memory() {
            return Some(0);
        }
        let apart = self.kibibytes("smaps_rollup", ["Pss_Anon:", "Pss_Shmem:"]);
        // Older kernels do not tell files apart.
        let together = || self.kibibytes("smaps_rollup", ["Pss:"]).map(|[all]| all);
        let share = apart.map(|parts| parts.iter().sum()).or_else(together);
        share.or_else(|| Some(self.resident()?.0))
    }

    /// Whether it is in its parent's address space, as between `vfork` and `exec`.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    fn borrows_memory(self) -> bool {
        const KCMP_VM: libc::c_long = 1;
        let [one, other] = [self.id, self.parent].map(|id| libc::c_long::from(id.as_raw_pid()));
        // SAFETY: this kind of comparison takes no pointer.
        unsafe { libc::syscall(libc::SYS_kcmp, one, other, KCMP_VM, 0, 0) == 0 }
    }

    #[cfg(not(target_os = "linux"))]
    fn borrows_memory(self) -> bool {
        false
    }

    fn kibibytes<const N: usize>(self, file: &str, names: [&str; N]) -> Option<[u64; N]> {
        let text = read(self.id, file)?;
        let mut figures = [0; N];
        for (figure, name) in figures.iter_mut().zip(names) {
            let line = text.lines().find_map(|line| line.strip_prefix(name))?;
            *figure = line.split_whitespace().next()?.parse().ok()?;
        }
        Some(figures)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn descendants_are_found_without_the_kernels_lists() {
        // The innermost shell takes a name that looks like the end of one, and tells its line.
        let inner = r#"printf "x) T 1 " > /proc/$$/comm; echo $PPID $$; read line"#;
        let mut shell = Command::new("sh")
            .args(["-c", r#"sh -c 'sh -c "$0"; :' "$0"; :"#, inner])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let told = BufReader::new(shell.stdout.take().unwrap()).lines().next();
        let told: Vec<_> = told.unwrap().unwrap().split(' ').filter_map(pid).collect();

        let (root, all) = (Pid::from_child(&shell), every_process());
        let scanned = walk(root, |parent| children_among(&all, parent));
        assert_eq!(Vec::from_iter(scanned.iter().map(|it| it.id)), told);
        assert_eq!(descendants(root), scanned);
        assert!(!is_stopped(told[1]));
        shell.wait().unwrap();
    }
}
