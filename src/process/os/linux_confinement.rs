//! Confinement without root: Landlock for files and signals, seccomp for sockets.

use super::Confinement;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// The first version that also stops truncation.
const FILE_RULES: ABI = ABI::V3;

pub fn confinement_offered() -> Confinement {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    // SAFETY: the call only asks whether the kernel has seccomp.
    let has_seccomp = unsafe { libc::prctl(libc::PR_GET_SECCOMP) } >= 0;
    Confinement {
        files: required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok(),
        network: has_seccomp && socket_filter().is_some(),
    }
}

/// Confines this process and all that it starts, as far as the kernel allows.
pub fn confine(readable: &[OsString], scratch: &Path) -> io::Result<()> {
    let offered = confinement_offered();
    if offered.files {
        restrict_files(readable, scratch).map_err(io::Error::other)?;
    }
    match socket_filter() {
        Some(filter) if offered.network => seccompiler::apply_filter(&filter).map_err(io::Error::other),
        _ => Ok(()),
    }
}

fn restrict_files(readable: &[OsString], scratch: &Path) -> Result<(), RulesetError> {
    // Listing a folder gives no answer away, and interpreters list many.
    let guarded = AccessFs::from_write(FILE_RULES) | AccessFs::ReadFile;
    Ruleset::default()
        .handle_access(guarded)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], guarded))?
        .restrict_self()
        .map(drop)
}

/// `None` on processors that seccompiler does not know.
fn socket_filter() -> Option<BpfProgram> {
    // io_uring can open sockets by itself.
    let refused = [libc::SYS_socket, libc::SYS_io_uring_setup].map(|call| (call as _, Vec::new()));
    let processor = std::env::consts::ARCH.try_into().ok()?;
    let filter =
        SeccompFilter::new(refused.into(), SeccompAction::Allow, SeccompAction::Errno(libc::EACCES as u32), processor);
    filter.ok()?.try_into().ok()
}
