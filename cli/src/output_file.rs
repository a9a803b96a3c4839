//! Writing a file whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Stop;

/// What to do about a file that is there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Replace,
    Refuse,
}

/// A path that could be written when it was checked.
pub struct OutputFile {
    path: PathBuf,
    existing: Existing,
}

impl OutputFile {
    /// Finds out before a long run whether its result would be lost, and leaves the path as it was.
    pub fn new(path: &Path, existing: Existing) -> Result<Self, Stop> {
        let file = Self { path: path.into(), existing };
        file.check().map_err(|error| file.unwritable(error))?;
        Ok(file)
    }

    /// If this fails, the path holds what it held before.
    pub fn write(&self, contents: &[u8]) -> Result<(), Stop> {
        if self.is_stream() { fs::write(&self.path, contents) } else { self.write_and_rename(contents) }
            .map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> Stop {
        Stop::usage(format_args!("cannot write {:?}: {error}", self.path))
    }

    fn is_taken(&self) -> bool {
        self.path.symlink_metadata().is_ok()
    }

    /// A pipe, a device or a descriptor that the caller has opened must not be renamed over.
    fn is_stream(&self) -> bool {
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| self.path.starts_with(name))
            || self.path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
    }

    fn check(&self) -> io::Result<()> {
        if !self.is_taken() {
            return fs::File::create_new(&self.path).and_then(|_| fs::remove_file(&self.path));
        } else if self.existing == Existing::Refuse {
            return Err(io::Error::other("it exists"));
        } else if self.is_stream() {
            return Ok(());
        }
        OpenOptions::new().append(true).open(&self.path)?;
        draft_beside(&self.path.canonicalize()?).map(drop)
    }

    fn write_and_rename(&self, contents: &[u8]) -> io::Result<()> {
        // A link stays a link, and the file that it names keeps its permissions.
        let target = if self.is_taken() { self.path.canonicalize() } else { std::path::absolute(&self.path) }?;
        let mut draft = draft_beside(&target)?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(contents)?;
        draft.as_file().sync_all()?;
        match self.existing {
            Existing::Replace => draft.persist(target),
            Existing::Refuse => draft.persist_noclobber(target),
        }?;
        Ok(())
    }
}

/// An empty file in the same folder, with the permissions of any new file. It is removed when dropped.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    tempfile::Builder::new().prefix(".sextic-").make_in(folder, |path| fs::File::create_new(path))
}
