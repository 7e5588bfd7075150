//! Writes a file whole or not at all. An old one keeps its owner, permissions and links.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::output::{Failure, faulty};

pub fn file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(path, &old, bytes),
        // A device or a pipe has nothing to keep.
        Ok(_) => fs::write(path, bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => fs::write(path, bytes)
            .inspect_err(|_| _ = fs::canonicalize(path).and_then(fs::remove_file)),
        Err(error) => Err(error),
    };
    written.map_err(|error| faulty(format!("cannot write {}: {error}", path.display())))
}

/// For what is too large to hold: `fill` writes a file beside `path`, which then takes its place.
pub fn whole(path: &Path, fill: &dyn Fn(&Path) -> Result<(), Failure>) -> Result<(), Failure> {
    let cannot = |error: io::Error| faulty(format!("cannot write {}: {error}", path.display()));
    let (old, target) =
        (fs::metadata(path).ok(), fs::canonicalize(path).unwrap_or(path.to_owned()));
    match &old {
        Some(old) if !old.is_file() => return Err(cannot(io::Error::other("it is no plain file"))),
        Some(old) if old.permissions().readonly() => {
            return Err(cannot(io::Error::other("it is read-only")));
        }
        _ => {}
    }
    // A new file that is made in the usual way shows the permissions that one should have.
    let folder = target.parent().unwrap_or(&target);
    let new =
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).map_err(cannot)?;
    let permissions =
        old.map_or_else(|| new.as_file().metadata(), Ok).map_err(cannot)?.permissions();
    let new = new.into_temp_path();
    fill(&new)?;
    let file = File::options().write(true).open(&new).map_err(cannot)?;
    file.set_permissions(permissions).and_then(|()| file.sync_all()).map_err(cannot)?;
    drop(file);
    new.persist(&target).map_err(|error| cannot(error.error))
}

/// Refuses an `output` that is the `graph`'s file, or one that was `read`. Files are compared, and
/// not paths, so no link gets past.
pub fn refuse_to_overwrite(output: &Path, graph: &Path, read: &[PathBuf]) -> Result<(), Failure> {
    // Opening a pipe would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(old) = open(output) else { return Ok(()) };
    let input = if graph == Path::new("-") { Handle::stdin().ok() } else { open(graph) };
    let what = if input.as_ref() == Some(&old) {
        "the graph's own file".to_owned()
    } else if let Some(path) = read.iter().find(|path| open(path).as_ref() == Some(&old)) {
        format!("{}, which was read for the graph", path.display())
    } else {
        return Ok(());
    };
    Err(faulty(format!("cannot write {}: it is {what}; name another file", output.display())))
}

fn replace(path: &Path, old: &Metadata, bytes: &[u8]) -> io::Result<()> {
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let (mut file, path) = (File::options().write(true).open(path)?, fs::canonicalize(path)?);
    let mut new = match NamedTempFile::new_in(path.parent().unwrap_or(&path)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return overwrite(&mut file, &path, bytes);
        }
        new => new?,
    };
    // Even where it cannot take the old file's place, this shows that there is room.
    new.as_file_mut().write_all(bytes)?;
    if !takes_over(new.as_file(), old) {
        drop(new);
        return overwrite(&mut file, &path, bytes);
    }
    drop(file);
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path).map(drop)?)
}

/// Gives `new` the old file's owner. `false` if that is not allowed, or the old one has other names.
#[cfg(unix)]
fn takes_over(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Here nothing tells of a file's owner or links.
#[cfg(not(unix))]
fn takes_over(_: &File, _: &Metadata) -> bool {
    false
}

/// Writes in place, and puts the old bytes back if that fails.
fn overwrite(file: &mut File, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::read(path)?;
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    put(bytes).inspect_err(|_| _ = put(&old))
}
