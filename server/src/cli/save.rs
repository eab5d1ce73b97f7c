//! Replaces a file's text in one step, or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

/// Gives the file at `path`, or the one that it links to, the text `new` if it still holds `old`.
pub(super) fn replace(path: &Path, old: &str, new: &str) -> anyhow::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    // A rename asks only for the folder's permission, so ask for the file's here.
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    OpenOptions::new().write(true).open(&path)?;

    let mut draft = tempfile::Builder::new()
        .prefix(".boxmend-")
        .suffix(".tmp")
        .tempfile_in(path.parent().unwrap_or(&path))
        .context("cannot make a temporary file beside it")?;
    draft.as_file_mut().write_all(new.as_bytes())?;
    copy_access(&metadata, draft.as_file())?;
    draft.as_file().sync_all()?;

    ensure!(
        fs::read(&path)? == old.as_bytes(),
        "it changed after it was read"
    );
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

fn copy_access(from: &Metadata, to: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; others can at most keep its group.
        let _ = fchown(to, Some(from.uid()), Some(from.gid()))
            .or_else(|_| fchown(to, None, Some(from.gid())));
    }
    to.set_permissions(from.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_after_it_was_read_keeps_the_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.md");
        fs::write(&path, "typed meanwhile").unwrap();

        let error = replace(&path, "as it was read", "repaired").unwrap_err();

        assert_eq!(error.to_string(), "it changed after it was read");
        assert_eq!(fs::read_to_string(&path).unwrap(), "typed meanwhile");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
