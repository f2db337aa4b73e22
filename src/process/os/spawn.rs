//! What a child does between its birth and `execve`, prepared so that it needs no allocation.

use crate::process::KillLimits;
use libc::c_char;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::{CStr, CString};
use std::marker::PhantomData;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};

pub struct Spawn<'a> {
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: &'a CStr,
    streams: Vec<RawFd>,
    limits: [(Resource, Rlimit); 4],
    strings: PhantomData<&'a CString>,
}

impl<'a> Spawn<'a> {
    pub fn new(
        words: &'a [CString],
        environment: impl Iterator<Item = &'a CString>,
        folder: &'a CStr,
        streams: Vec<RawFd>,
        kill_limits: &KillLimits,
    ) -> Self {
        let wanted = [
            (Resource::Stack, kill_limits.stack),
            // One byte more, so that too long an output can be told from one that just fits.
            (Resource::Fsize, kill_limits.output + 1),
            // Only a backstop: the kernel counts whole seconds, and each process by itself.
            (Resource::Cpu, 2 * kill_limits.cpu.as_secs() + 3),
            (Resource::Core, super::NO_CORE_DUMP),
        ];
        let limits = wanted.map(|(resource, value)| {
            let maximum = getrlimit(resource).maximum;
            (resource, Rlimit { current: Some(value.min(maximum.unwrap_or(u64::MAX))), maximum })
        });
        Self {
            words: pointers(words.iter()),
            environment: pointers(environment),
            folder,
            streams,
            limits,
            strings: PhantomData,
        }
    }

    /// Becomes the program. Returns only on failure, with the error number.
    ///
    /// # Safety
    /// Call it only in a new child. It makes system calls and touches no shared memory but errno.
    pub unsafe fn exec(&self) -> i32 {
        // SAFETY: the strings outlive `self`, and both pointer lists end in null.
        unsafe {
            let redirected = (0..).zip(&self.streams).all(|(target, stream)| libc::dup2(*stream, target) >= 0);
            if redirected && libc::chdir(self.folder.as_ptr()) == 0 && libc::setpgid(0, 0) == 0 {
                for (resource, limit) in self.limits {
                    // macOS refuses some stack sizes; the run is still watched.
                    let _ = setrlimit(resource, limit);
                }
                libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
                let mut nothing_blocked: libc::sigset_t = std::mem::zeroed();
                libc::sigemptyset(&mut nothing_blocked);
                libc::sigprocmask(libc::SIG_SETMASK, &nothing_blocked, null_mut());
                libc::execve(self.words[0], self.words.as_ptr(), self.environment.as_ptr());
            }
        }
        std::io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
    }
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.map(|string| string.as_ptr()).chain([null()]).collect()
}
