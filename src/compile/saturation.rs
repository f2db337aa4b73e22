//! A build in which signed overflow saturates. If an answer is the same in it, nothing used the overflowed value.

use super::staging::Staged;

/// Under these, GCC calls a function for each signed operation, and `ARITHMETIC` stands in for its own.
pub const FLAGS: [&str; 3] = ["-O0", "-w", "-ftrapv"];
const ARITHMETIC: &str = include_str!("drivers/saturate.c");

pub fn add_to(staged: &mut Staged) {
    let unit = staged.checked.with_file_name("judge_saturate.c");
    staged.files.insert(unit.clone(), ARITHMETIC.into());
    staged.units.push(unit);
}
