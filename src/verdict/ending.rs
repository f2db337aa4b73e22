//! Judges how a run ended, before its output is looked at, and puts that into words.

use super::Timeout;
use crate::model::{Limits, Verdict, units};
use crate::process::{Ending, Execution, Overrun, signal_name};

pub const MOST_PROCESSES: usize = 64;

/// What runtimes say when an allocation fails.
const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "memory allocation of",
    "runtime: out of memory",
];

const CAUSES: [(i32, &str); 8] = [
    (libc::SIGSEGV, "an invalid memory access; usually an index out of range or a null pointer"),
    (libc::SIGBUS, "an invalid memory access; usually an index far out of range"),
    (libc::SIGFPE, "an arithmetic fault; usually an integer division by zero"),
    (libc::SIGABRT, "it aborted; usually a failed assert or an uncaught exception"),
    (libc::SIGILL, "an illegal instruction; usually a null pointer, a division by zero or a missing return"),
    (libc::SIGTRAP, "a trap; usually undefined behaviour, such as a missing return"),
    (libc::SIGPIPE, "it wrote to a pipe that nobody reads"),
    (libc::SIGKILL, "it was killed; the machine may be out of memory"),
];

pub fn timeout(run: &Execution, limits: &Limits) -> Option<Timeout> {
    match run.overrun {
        Some(Overrun::Cpu) => Some(Timeout::CutOff),
        Some(Overrun::Wall) => Some(Timeout::Wall),
        _ if run.cpu > limits.time => Some(Timeout::Finished),
        // A run that may go on past its limit must not gain time to sleep by that.
        _ => (run.wall > limits.wall_time()).then_some(Timeout::Wall),
    }
}

pub fn timeout_in_words(timeout: Timeout, run: &Execution, limits: &Limits) -> String {
    let (cpu, limit) = (units::time(run.cpu), units::time_limit(limits.time));
    match timeout {
        Timeout::Finished => format!("{cpu} of CPU time, over the limit of {limit}"),
        Timeout::CutOff => format!("CPU time ran out: stopped at {cpu}, with a limit of {limit}"),
        Timeout::Wall => format!(
            "wall time ran out: {} went by, with only {cpu} on the CPU, so it slept or waited",
            units::time(run.wall)
        ),
    }
}

/// Any failure other than time. `written` is the size of the longest output.
pub fn failure(run: &Execution, limits: &Limits, written: usize, stderr: &[u8]) -> Option<(Verdict, String)> {
    let memory_limit = units::size(limits.memory);
    Some(match &run.ending {
        Ending::NotStarted(reason) => (Verdict::Je, format!("the solution cannot be started: {reason}")),
        _ if run.overrun == Some(Overrun::Processes) => {
            (Verdict::Re, format!("it was ended for running more than {MOST_PROCESSES} processes"))
        }
        _ if run.memory > limits.memory => {
            (Verdict::Mle, format!("it needed more than {memory_limit}, and had reached {}", units::size(run.memory)))
        }
        _ if written as u64 > limits.output
            || run.overrun == Some(Overrun::Output)
            || run.ending == Ending::Signaled(libc::SIGXFSZ) =>
        {
            (Verdict::Ole, format!("it wrote more than {}", units::size(limits.output)))
        }
        Ending::Exited(0) => return None,
        _ if OUT_OF_MEMORY.iter().any(|phrase| says(stderr, phrase)) => {
            (Verdict::Mle, format!("it asked for more memory than it can have; the limit is {memory_limit}"))
        }
        _ => (Verdict::Re, crash_in_words(run)),
    })
}

pub fn crash_in_words(run: &Execution) -> String {
    match (&run.ending, run.overrun) {
        (Ending::NotStarted(reason), _) => format!("it cannot be started: {reason}"),
        (_, Some(Overrun::Memory)) => "it ran out of memory".to_owned(),
        (_, Some(Overrun::Output)) => "it wrote too much".to_owned(),
        (_, Some(_)) => format!("it was stopped after {}", units::time(run.wall)),
        (Ending::Exited(code), None) => format!("exit code {code}"),
        (Ending::Signaled(signal), None) => {
            let cause = CAUSES
                .iter()
                .find(|(known, _)| known == signal)
                .map(|(_, cause)| format!(": {cause}"))
                .unwrap_or_default();
            format!("{}{cause}", signal_name(*signal))
        }
    }
}

/// Runtimes speak first or last, and a solution may have printed megabytes between.
pub fn says(stderr: &[u8], phrase: &str) -> bool {
    const REACH: usize = 64 * 1024;
    let ends = [&stderr[..stderr.len().min(REACH)], &stderr[stderr.len().saturating_sub(REACH)..]];
    ends.iter().any(|part| memchr::memmem::find(part, phrase.as_bytes()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 1000, output: 10 };

    fn ended(ending: Ending, memory: u64) -> Execution {
        Execution { ending, overrun: None, cpu: LIMITS.time, wall: LIMITS.time, memory }
    }

    #[test]
    fn figures_decide_even_after_a_clean_exit() {
        let verdict = |run, written| failure(&run, &LIMITS, written, b"").map(|(verdict, _)| verdict);
        assert_eq!(verdict(ended(Ending::Exited(0), 1000), 10), None);
        assert_eq!(verdict(ended(Ending::Exited(0), 1001), 10), Some(Verdict::Mle));
        assert_eq!(verdict(ended(Ending::Exited(0), 1000), 11), Some(Verdict::Ole));
        assert_eq!(verdict(ended(Ending::Signaled(libc::SIGSEGV), 1001), 0), Some(Verdict::Mle));
        assert_eq!(timeout(&ended(Ending::Exited(0), 0), &LIMITS), None);
    }
}
