//! Reads a `.safetensors.index.json`, which says in which of several files each tensor is.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use super::catalog::Listing;
use crate::diagnostic::Quoted;
use crate::json;
use crate::source::without_byte_order_mark;

#[derive(Deserialize)]
struct Index {
    weight_map: BTreeMap<String, String>,
}

/// The names of the tensors in each shard, by its path from the index's folder.
pub fn read(text: &str) -> Result<BTreeMap<PathBuf, Vec<String>>, String> {
    let text = without_byte_order_mark(text);
    let index: Index = json::read(text).map_err(|error| {
        format!("it is not an index of shards: {}", json::describe(&error, text))
    })?;
    let mut shards = BTreeMap::<_, Vec<_>>::new();
    for (tensor, shard) in index.weight_map {
        let refuse =
            |why| format!("it puts {} in {}, which {why}", Quoted(&tensor), Quoted(&shard));
        let parts = Path::new(&shard).components().filter(|part| *part != Component::CurDir);
        if !parts.clone().all(|part| matches!(part, Component::Normal(_))) {
            return Err(refuse("may be outside its folder"));
        }
        let path = PathBuf::from_iter(parts);
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("safetensors")) {
            return Err(refuse("is not a `.safetensors` file"));
        }
        shards.entry(path).or_default().push(tensor);
    }
    Ok(shards)
}

/// Keeps only the tensors that the index puts in this shard.
pub fn select(shard: &mut Listing, names: Vec<String>) -> Result<(), String> {
    let mut stored = std::mem::take(&mut shard.tensors);
    for name in names {
        let entry = stored.remove(&name).ok_or_else(|| {
            format!(
                "it puts {} in {}, which has no such tensor",
                Quoted(&name),
                Quoted(&shard.file)
            )
        })?;
        shard.tensors.insert(name, entry);
    }
    shard.has_strays = !stored.is_empty();
    Ok(())
}
