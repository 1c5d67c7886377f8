//! The processes that a program starts.
//!
//! On Unix the program leads a process group. On Linux this process also adopts its orphans, and
//! so finds those that left the group. Elsewhere only the program itself can be stopped.

#[cfg(not(unix))]
pub(super) use alone::Family;
#[cfg(unix)]
pub(super) use group::Family;

#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    pub(crate) struct Family {
        /// Children that a shell left to this process. They are not the program's.
        inherited: Vec<Pid>,
    }

    /// This process's children, where `/proc` lists them.
    fn children() -> Vec<Pid> {
        let own = std::process::id().to_string();
        let child = |entry: io::Result<std::fs::DirEntry>| {
            let entry = entry.ok()?;
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The parent is the second field after the name, which may itself hold anything.
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let fields = stat.rsplit(|&byte| byte == b')').next()?;
            (fields.split(|&byte| byte == b' ').nth(2)? == own.as_bytes()).then_some(pid)
        };
        std::fs::read_dir("/proc")
            .map(|entries| entries.filter_map(child).collect())
            .unwrap_or_default()
    }

    impl Family {
        pub(crate) fn new() -> Self {
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { inherited: children() }
        }

        pub(crate) fn spawn(mut command: Command) -> io::Result<Child> {
            command.process_group(0).spawn()
        }

        /// Buries the orphans that have ended, and lists the others.
        fn orphans(&self) -> Vec<Pid> {
            let is_running =
                |&pid: &Pid| matches!(process::waitpid(Some(pid), WaitOptions::NOHANG), Ok(None));
            children()
                .into_iter()
                .filter(|pid| !self.inherited.contains(pid))
                .filter(is_running)
                .collect()
        }

        /// Whether anything still runs after the program has ended.
        pub(crate) fn has_survivors(&self, program: &Child) -> bool {
            !self.orphans().is_empty()
                || process::test_kill_process_group(Pid::from_child(program)).is_ok()
        }

        pub(crate) fn kill(&self, program: &mut Child) {
            let _ = process::kill_process_group(Pid::from_child(program), Signal::KILL);
            let _ = program.kill().and_then(|()| program.wait());
            // Each generation that dies leaves the next one to us.
            let bury = |&pid: &Pid| {
                process::kill_process(pid, Signal::KILL)
                    .and_then(|()| process::waitpid(Some(pid), WaitOptions::empty()))
                    .is_ok()
            };
            while self.orphans().into_iter().filter(bury).count() > 0 {}
        }
    }
}

#[cfg(not(unix))]
mod alone {
    use std::process::{Child, Command};

    pub(crate) struct Family;

    impl Family {
        pub(crate) fn new() -> Self {
            Self
        }

        pub(crate) fn spawn(mut command: Command) -> std::io::Result<Child> {
            command.spawn()
        }

        pub(crate) fn has_survivors(&self, _: &Child) -> bool {
            false
        }

        pub(crate) fn kill(&self, program: &mut Child) {
            let _ = program.kill().and_then(|()| program.wait());
        }
    }
}
