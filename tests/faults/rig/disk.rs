//! A folder that can run out of room.
//!
//! It is a small tmpfs where this user may mount one. Elsewhere a limit on the size of files makes
//! the same writes fail. `GRIDFOLD_FAULT_DISK=limit` chooses that way for anyone.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rlimit::{Resource, prlimit};
use tempfile::TempDir;

/// Unmounts when its input closes, so even a test that is killed leaves no mount behind.
const KEEPER: &str = "trap '' INT TERM HUP
    mount -t tmpfs -o size=256m gridfold-faults \"$0\" || exit
    echo mounted; cat; umount -l \"$0\"";

pub struct Disk {
    folder: TempDir,
    mount: Option<Child>,
}

impl Disk {
    pub fn new() -> Self {
        // A short path, as PostgreSQL's socket is in it.
        let folder = TempDir::with_prefix_in("gridfold-faults.", "/tmp").unwrap();
        let may_mount = std::env::var("GRIDFOLD_FAULT_DISK").as_deref() != Ok("limit");
        Self { mount: may_mount.then(|| mount(folder.path())).flatten(), folder }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub const fn kind(&self) -> &'static str {
        if self.mount.is_some() { "a tmpfs" } else { "a file-size limit" }
    }

    pub const fn is_real(&self) -> bool {
        self.mount.is_some()
    }

    /// Call it again to take the room that has been freed since. `writers` must ignore SIGXFSZ.
    pub fn fill(&self, writers: &[u32]) {
        if self.mount.is_none() {
            return limit_files(writers, 0);
        }
        let ballast = File::options().create(true).append(true).open(self.path().join("ballast"));
        let (mut ballast, block) = (ballast.unwrap(), vec![0; 1 << 20]);
        let error = std::iter::repeat_with(|| ballast.write_all(&block)).find_map(Result::err);
        assert_eq!(error.unwrap().kind(), ErrorKind::StorageFull);
    }

    pub fn make_room(&self, writers: &[u32]) {
        match self.mount {
            Some(_) => std::fs::remove_file(self.path().join("ballast")).unwrap(),
            None => limit_files(writers, rlimit::INFINITY),
        }
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        // Waiting closes its input.
        _ = self.mount.as_mut().map(Child::wait);
    }
}

fn mount(folder: &Path) -> Option<Child> {
    let mut keeper = Command::new("sh");
    keeper.args(["-c", KEEPER]).arg(folder);
    keeper.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut keeper = keeper.spawn().unwrap();
    if BufReader::new(keeper.stdout.take().unwrap()).lines().next().is_none() {
        keeper.wait().unwrap();
        return None;
    }
    Some(keeper)
}

fn limit_files(processes: &[u32], bytes: u64) {
    let (_, most) = Resource::FSIZE.get().unwrap();
    for &pid in processes {
        let limited = prlimit(pid as i32, Resource::FSIZE, Some((bytes.min(most), most)), None);
        let has_ended = |error: &std::io::Error| error.raw_os_error() == Some(3);
        assert!(limited.as_ref().err().is_none_or(has_ended), "cannot limit {pid}: {limited:?}");
    }
}
