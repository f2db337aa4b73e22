//! Ctrl-C. Long loops ask [`requested`] and unwind, so that temporary files are removed.

use crate::model::{Fault, Result};
use signal_hook::consts::SIGINT;
use signal_hook::iterator::Signals;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub const EXIT_CODE: u8 = 130;

/// After this the judge exits without unwinding; its helpers clean up after their runs either way.
const GRACE: Duration = Duration::from_millis(700);

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn install() -> Result<()> {
    let mut signals = Signals::new([SIGINT])?;
    std::thread::spawn(move || {
        if signals.forever().next().is_some() {
            REQUESTED.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            std::process::exit(EXIT_CODE.into());
        }
    });
    Ok(())
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    if requested() { Err(Fault::new("interrupted")) } else { Ok(()) }
}
