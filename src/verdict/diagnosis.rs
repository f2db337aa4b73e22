//! Reads the cause and the source line of a crash from what a debug build printed.

use crate::compile::Program;
use regex_lite::Regex;

/// Only the end of stderr is read, since a crash report comes after whatever the solution printed itself.
const REPORT_BYTES: usize = 64 * 1024;

/// The first pattern that matches gives the cause; `$1` and `$2` are its groups.
const CAUSES: [(&str, &str); 16] = [
    (r"runtime error: index (-?\d+) out of bounds for type '([^']*)'", "index $1 is out of bounds"),
    (r"out-of-bounds index (-?\d+), but container only holds (\d+)", "index $1 is out of bounds for size $2"),
    (r"index out of bounds: the len is (\d+) but the index is (\d+)", "index $2 is out of bounds for length $1"),
    (r"runtime error: (.+?)(?: #0 |$| /| \S+:\d+)", "$1"),
    (r"Error: (attempt to [^.]+)\.", "$1"),
    (r"Assertion '__(?:n|pos) <=? (?:this->)?size\(\)' failed", "an index past the end of a container"),
    (r"Assertion '!(?:this->)?empty\(\)' failed", "an element is taken from an empty container"),
    (r"Assertion [`'](.+?)' failed", "the assertion `$1` failed"),
    (r"throwing an instance of '([^']+)'", "an uncaught $1"),
    (r"AddressSanitizer: (\w+)-buffer-(?:over|under)flow", "an access outside a $1 array"),
    (r"AddressSanitizer: heap-use-after-free", "memory is used after it was freed"),
    (r"AddressSanitizer: stack-overflow", "the stack overflows"),
    (r"AddressSanitizer: SEGV", "an invalid memory access"),
    (r"AddressSanitizer: FPE", "a division by zero"),
    (r"AddressSanitizer: ([\w-]+)", "$1"),
    (r"panicked at .+?:\d+:\d+: (.+?) (?:stack backtrace|note):", "$1"),
];

/// "index 1000 is out of bounds at a.cpp:17".
pub fn diagnose(program: &Program, stderr: &[u8]) -> Option<String> {
    let report = on_one_line(&reports_in(program, stderr));
    Some(cause(&report)? + &first_place(program, &report).map(|place| format!(" at {place}")).unwrap_or_default())
}

pub(super) fn reports_in(program: &Program, stderr: &[u8]) -> String {
    let end = &stderr[stderr.len().saturating_sub(REPORT_BYTES)..];
    program.in_users_terms(&String::from_utf8_lossy(end))
}

pub(super) fn on_one_line(report: &str) -> String {
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn cause(report: &str) -> Option<String> {
    CAUSES.iter().find_map(|(pattern, wording)| {
        let found = Regex::new(pattern).ok()?.captures(report)?;
        // Without braces, a letter after `$1` would be read as part of the group's name.
        let wording = wording.replace("$1", "${1}").replace("$2", "${2}");
        let mut cause = String::new();
        found.expand(&wording, &mut cause);
        Some(cause)
    })
}

/// "a.cpp:17", for the first line of the user's own files that the report names.
pub(super) fn first_place(program: &Program, report: &str) -> Option<String> {
    let places = program.users_files().filter_map(|file| {
        let pattern = format!(r"(?:^|[ (]){}:(\d+)", regex_lite::escape(file));
        let found = Regex::new(&pattern).ok()?.captures(report)?;
        Some((found.get(0)?.start(), format!("{file}:{}", &found[1])))
    });
    places.min().map(|(_, place)| place)
}
