//! Messages between the judge and a helper: a length, JSON, and descriptors beside them.

use super::{KillLimits, Launch, ReadablePaths};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

const HEADER: usize = size_of::<u32>();
/// Standard input, output and error.
const MOST_DESCRIPTORS: usize = 3;

#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    Confine(Cow<'a, ReadablePaths>),
    /// Comes with standard input, output and error; answered by an `Execution`.
    Run(Cow<'a, Launch>),
    /// Comes with the same three. It and the next are answered by a `Served`.
    StartServer(Cow<'a, Launch>),
    RunInServer {
        line: Vec<u8>,
        kill_limits: KillLimits,
    },
    /// Ends the current run. It can cross the answer, so an idle helper ignores it.
    Stop,
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let mut frame = vec![0; HEADER];
    serde_json::to_writer(&mut frame, message)?;
    let length = (frame.len() - HEADER) as u32;
    frame[..HEADER].copy_from_slice(&length.to_ne_bytes());
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent = rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(socket, &[IoSlice::new(&frame)], &mut control, SendFlags::empty())
    })?;
    socket.write_all(&frame[sent..])
}

/// Fails with `WouldBlock` when the socket's time-out passes before a message begins.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut header = [0; HEADER];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut header)], &mut control, RecvFlags::empty())
    })?;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(passed) = message {
            descriptors.extend(passed);
        }
    }
    socket.read_exact(&mut header[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(header) as usize];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, descriptors))
}
