use std::fs::File;
use std::io;
use std::ops::Deref;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// Below this size, copying is cheaper than mapping.
const MAP_FROM: u64 = 1 << 20;

/// A file's contents. Large ones are mapped, so that a 50 MB output is never copied.
#[derive(Debug)]
pub enum Bytes {
    Owned(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Bytes {
    pub fn read(path: &Path) -> io::Result<Self> {
        Self::of(&File::open(path)?)
    }

    pub fn of(file: &File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        if length >= MAP_FROM {
            // SAFETY: the writers of an output are dead by now, and the judge replaces case files
            // by renaming. Only another program that truncates a case mid-run can break the map.
            return unsafe { memmap2::Mmap::map(file) }.map(Self::Mapped);
        }
        let mut contents = vec![0; length as usize];
        file.read_exact_at(&mut contents, 0)?;
        Ok(Self::Owned(contents))
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self::Owned(Vec::new())
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Owned(contents) => contents,
            Self::Mapped(map) => map,
        }
    }
}
