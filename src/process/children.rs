//! The system calls with which the helper waits for its children, ends them and reaps them.

use super::os;
use libc::pid_t;
use rustix::process::{Pid, Signal};
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;
use std::time::Duration;

/// What `wait4` takes for "whichever child exits first".
const ANY_CHILD: pid_t = -1;

/// What the processes that have been reaped used.
#[derive(Default)]
pub struct Reaped {
    pub cpu: Duration,
    pub largest_memory: u64,
    pub count: usize,
}

impl Reaped {
    pub fn add(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.largest_memory = self.largest_memory.max(other.largest_memory);
        self.count += other.count;
    }
}

/// Ends and reaps every descendant, also those that left the process group.
pub fn sweep() -> Reaped {
    let mut total = Reaped::default();
    while has_children() {
        for process in os::descendants() {
            kill_with_group(process);
        }
        // The first wait blocks until one has died. The later ones take only those that are dead already.
        let mut options = 0;
        while let Some((_, usage)) = reap(ANY_CHILD, options) {
            total.add(usage);
            options = libc::WNOHANG;
        }
    }
    total
}

/// Only for descendants that have not been reaped, whose numbers no stranger can hold.
pub fn kill_with_group(process: pid_t) {
    if let Some(process) = Pid::from_raw(process).filter(|process| !process.is_init()) {
        // These fail when it leads no group, or has exited.
        let _ = rustix::process::kill_process_group(process, Signal::KILL);
        let _ = rustix::process::kill_process(process, Signal::KILL);
    }
}

/// The wait status and the usage of `process`, which may be `ANY_CHILD`.
pub fn reap(process: pid_t, options: i32) -> Option<(i32, Reaped)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and both pointers are valid for the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = zeroed();
        (libc::wait4(process, &mut status, options, &mut usage), usage)
    };
    let time =
        |value: libc::timeval| Duration::from_secs(value.tv_sec as u64) + Duration::from_micros(value.tv_usec as u64);
    let largest_memory = usage.ru_maxrss as u64 * os::MAXRSS_UNIT;
    (reaped > 0)
        .then(|| (status, Reaped { cpu: time(usage.ru_utime) + time(usage.ru_stime), largest_memory, count: 1 }))
}

/// `None` without children; else the number of one that has exited, or 0. Nothing is reaped.
fn peek_children() -> Option<pid_t> {
    // SAFETY: `siginfo_t` is plain data, and `waitid` leaves its zeroed pid alone if none exited.
    unsafe {
        let mut info: libc::siginfo_t = zeroed();
        (libc::waitid(libc::P_ALL, 0, &mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT) == 0)
            .then(|| info.si_pid())
    }
}

fn has_children() -> bool {
    peek_children().is_some()
}

pub fn exited_child() -> Option<pid_t> {
    peek_children().filter(|process| *process != 0)
}

/// Keeps SIGCHLD pending until `sleep_until_event`, so that no exit is missed between looks.
pub fn wake_on_child_exit() {
    extern "C" fn interrupt_sleep(_: i32) {}
    // SAFETY: the handler does nothing, and the set is initialised before use.
    unsafe {
        libc::signal(libc::SIGCHLD, interrupt_sleep as extern "C" fn(i32) as libc::sighandler_t);
        let mut blocked: libc::sigset_t = zeroed();
        libc::sigemptyset(&mut blocked);
        libc::sigaddset(&mut blocked, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_BLOCK, &blocked, null_mut());
    }
}

/// What ended a sleep.
#[derive(PartialEq, Eq)]
pub enum Event {
    /// The socket has a message, or is closed.
    Message,
    /// The same, of a warm server's replies.
    Reply,
    /// A child has exited, or the time has passed.
    Other,
}

pub fn sleep_until_event(socket: &UnixStream, replies: Option<BorrowedFd>, timeout: Duration) -> Event {
    let timeout = libc::timespec { tv_sec: timeout.as_secs() as _, tv_nsec: timeout.subsec_nanos() as _ };
    let socket = socket.as_raw_fd();
    let replies = replies.map_or(socket, |replies| replies.as_raw_fd());
    // SAFETY: the sets are initialised, and the helper's few descriptors are below FD_SETSIZE.
    unsafe {
        let mut readable: libc::fd_set = zeroed();
        libc::FD_SET(socket, &mut readable);
        libc::FD_SET(replies, &mut readable);
        let mut nothing_blocked: libc::sigset_t = zeroed();
        libc::sigemptyset(&mut nothing_blocked);
        match libc::pselect(socket.max(replies) + 1, &mut readable, null_mut(), null_mut(), &timeout, &nothing_blocked)
        {
            ..=0 => Event::Other,
            _ if libc::FD_ISSET(socket, &readable) => Event::Message,
            _ => Event::Reply,
        }
    }
}
