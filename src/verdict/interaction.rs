//! A solution and an interactor, talking through the judge.
//!
//! Standing between them gives the transcript, and settles who ended first: neither side sees the
//! end of its input until the other's exit is on record, and neither dies of a closed pipe.

use super::checker::{self, Ruling};
use super::tools::TOOL_BOUNDS;
use super::{Runner, Test};
use crate::compile::Program;
use crate::model::{Protocol, Result, Verdict};
use crate::process::{Bounds, Bytes, Captured, Launch, Overrun, Stop, memory_file};
use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::os::fd::AsFd;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

/// Relaying takes time that is not the solution's fault.
const WALL_TIME_PER_MESSAGE: Duration = Duration::from_millis(1);
/// How long an interactor may take over a failed solution's last words, before it is told that it is alone.
const LAST_WORDS: Duration = Duration::from_millis(200);
const TIME_TO_FINISH_ALONE: Duration = Duration::from_secs(5);
const TRANSCRIPT_BYTES: usize = 32 * 1024;

pub struct Interaction {
    pub solution: Captured,
    pub ruling: Ruling,
    /// The interactor rejected what it was told, and not the solution's silence.
    pub rejected_first: bool,
    /// Lines begin with `<` from the interactor and `>` from the solution.
    pub transcript: Vec<u8>,
}

#[derive(Default)]
struct Line {
    transcript: Mutex<Vec<u8>>,
    messages: AtomicU32,
    solution_bytes: AtomicU64,
    interactor_ended: AtomicBool,
    interactor_objects: AtomicBool,
    left_alone_at: OnceLock<Instant>,
}

pub fn interact(
    runner: &mut Runner,
    interactor: &Program,
    protocol: Protocol,
    mut launch: Launch,
    test: &Test,
    stop: Stop,
) -> Result<Interaction> {
    let Runner { solution: solution_lane, tools: tool_lane } = runner;
    let Bounds { wall, output: output_limit, .. } = launch.bounds;
    // The wall limit is kept here, where the traffic is known; the helper's is a backstop.
    launch.bounds.wall = wall * 10 + Duration::from_secs(60);
    let bounds = Bounds { cpu: TOOL_BOUNDS.cpu + launch.bounds.cpu, wall: launch.bounds.wall * 2, ..TOOL_BOUNDS };
    let arguments = checker::prepare(tool_lane, protocol, test, b"")?;
    let [
        (solution_in, to_solution),
        (from_solution, solution_out),
        (interactor_in, to_interactor),
        (from_interactor, interactor_out),
    ] = [pipe()?, pipe()?, pipe()?, pipe()?];
    let (solution_errors, interactor_errors) = (memory_file()?, memory_file()?);
    tool_lane.start(
        &interactor.launch(bounds, arguments),
        [interactor_in.as_fd(), interactor_out.as_fd(), interactor_errors.as_fd()],
    )?;
    solution_lane.start(&launch, [solution_in.as_fd(), solution_out.as_fd(), solution_errors.as_fd()])?;
    drop((solution_in, solution_out, interactor_in, interactor_out));

    let (line, started) = (&Line::default(), Instant::now());
    let has_stalled = || started.elapsed() > wall + WALL_TIME_PER_MESSAGE * line.messages.load(SeqCst);
    let wrote_too_much = || line.solution_bytes.load(SeqCst) > output_limit;
    let (execution, judged) = thread::scope(|scope| {
        let down = scope.spawn(move || line.relay(from_interactor, to_solution, b'<'));
        let up = scope.spawn(move || line.relay(from_solution, to_interactor, b'>'));
        let judging = scope.spawn(|| -> Result<(Ruling, bool)> {
            let run = tool_lane.finish(&|| {
                stop() || line.left_alone_at.get().is_some_and(|since| since.elapsed() > TIME_TO_FINISH_ALONE)
            });
            let ended_first = line.left_alone_at.get().is_none();
            let ruling = run.and_then(|run| {
                Ok(checker::ruling(
                    "interactor",
                    tool_lane,
                    interactor,
                    protocol,
                    &run,
                    &Bytes::of(&interactor_errors)?,
                ))
            });
            line.interactor_objects.store(!ruling.as_ref().is_ok_and(|ruling| ruling.verdict == Verdict::Ac), SeqCst);
            line.interactor_ended.store(true, SeqCst);
            drop(down.join());
            Ok((ruling?, ended_first))
        });
        let execution = solution_lane
            .finish(&|| stop() || line.interactor_objects.load(SeqCst) || wrote_too_much() || has_stalled());
        let ended = Instant::now();
        let has_failed = !execution.as_ref().is_ok_and(|run| run.succeeded());
        // An interactor that does not read could keep the relay waiting.
        while ((has_failed && !line.interactor_ended.load(SeqCst)) || !up.is_finished()) && ended.elapsed() < LAST_WORDS
        {
            thread::sleep(Duration::from_micros(200));
        }
        line.left_alone_at.get_or_init(Instant::now);
        drop(up.join());
        (execution, judging.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (mut execution, (ruling, ended_first)) = (execution?, judged?);
    if wrote_too_much() {
        execution.overrun = Some(Overrun::Output);
    } else if execution.overrun == Some(Overrun::Stopped) && !stop() {
        execution.overrun = Some(Overrun::Wall);
    }
    Ok(Interaction {
        rejected_first: ended_first && ruling.verdict == Verdict::Wa,
        solution: Captured { execution, stdout: Bytes::default(), stderr: Bytes::of(&solution_errors)? },
        transcript: line.transcript.lock().map(|mut text| std::mem::take(&mut *text)).unwrap_or_default(),
        ruling,
    })
}

impl Line {
    /// Returns the open end, for the caller to close when the time has come.
    fn relay(&self, mut from: PipeReader, mut to: PipeWriter, speaker: u8) -> PipeWriter {
        let mut block = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut block) {
            self.record(speaker, &block[..length]);
            // The listener may have left; the speaker is still heard out.
            let _ = to.write_all(&block[..length]);
        }
        to
    }

    fn record(&self, speaker: u8, said: &[u8]) {
        self.messages.fetch_add(1, SeqCst);
        self.solution_bytes.fetch_add(if speaker == b'>' { said.len() as u64 } else { 0 }, SeqCst);
        let Ok(mut text) = self.transcript.lock() else { return };
        for piece in said.split_inclusive(|byte| *byte == b'\n') {
            let line_start = memchr::memrchr(b'\n', &text).map_or(0, |newline| newline + 1);
            match text.get(line_start) {
                None => text.extend([speaker, b' ']),
                Some(last_speaker) if *last_speaker != speaker => text.extend([b'\n', speaker, b' ']),
                Some(_) => {}
            }
            text.extend(piece);
            if text.len() > TRANSCRIPT_BYTES {
                let (start, end) = (TRANSCRIPT_BYTES / 4, text.len() - TRANSCRIPT_BYTES / 4);
                text.splice(start..end, "\n…\n".bytes());
            }
        }
    }
}
