use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

const LOWEST_PRIORITY: i32 = 19;

/// Starts this executable again at the lowest priority, to finish after the judge has exited.
pub fn detach_self(arguments: &[&OsStr]) -> io::Result<()> {
    let mut command = Command::new(super::os::own_executable()?);
    command.arg0("judge-precompile").args(arguments).current_dir("/");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: both calls are plain system calls, which are safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            rustix::process::setsid()?;
            Ok(rustix::process::setpriority_process(None, LOWEST_PRIORITY)?)
        });
    }
    let mut child = command.spawn()?;
    // A judge that goes on watching would otherwise collect zombies.
    std::thread::spawn(move || child.wait());
    Ok(())
}
