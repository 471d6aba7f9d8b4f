//! Tables in a caller's own store, such as a browser's.

use std::panic::{RefUnwindSafe, UnwindSafe};

use xxhash_rust::xxh64::xxh64;

use super::bytes::{Bytes, BytesMut};
use super::{Claim, Storage, VERSION};
use crate::control::{Control, Stopped};

/// Keeps bytes by name. It may lose or damage them: each table carries a checksum.
pub trait Shelf: Clone + Send + Sync + RefUnwindSafe + UnwindSafe + 'static {
    /// Whether [`get`](Self::get) would give anything.
    fn has(&self, name: &str) -> bool;
    /// What was last put under the name.
    fn get(&self, name: &str) -> Option<Vec<u8>>;
    /// Keeps the bytes, if it can.
    fn put(&self, name: &str, bytes: &[u8]);
    /// Forgets the name.
    fn delete(&self, name: &str);
}

/// It also tells a table under another name, or of another version.
fn checksum(name: &str, table: &[u8]) -> [u8; 8] {
    xxh64(table, xxh64(name.as_bytes(), VERSION)).to_le_bytes()
}

pub(crate) struct Shelved<S>(pub S);

struct Place<S> {
    shelf: S,
    name: String,
}

impl<S: Shelf> Storage for Shelved<S> {
    fn holds(&self, name: &str) -> bool {
        self.0.has(name)
    }

    fn load(
        &self,
        name: &str,
        _: bool,
        _: &Control,
    ) -> Result<Option<Result<Bytes, &'static str>>, Stopped> {
        Ok(self.0.get(name).map(|mut bytes| match bytes.split_last_chunk() {
            Some((table, promised)) if checksum(name, table) == *promised => {
                bytes.truncate(table.len());
                Ok(BytesMut::Heap(bytes).freeze())
            }
            _ => Err("its checksum is wrong"),
        }))
    }

    fn remove(&self, name: &str) -> Option<String> {
        self.0.delete(name);
        None
    }

    fn claim(&self, name: &str, _: f64, _: &Control) -> Result<Box<dyn Claim>, Stopped> {
        Ok(Box::new(Place { shelf: self.0.clone(), name: name.to_owned() }))
    }
}

impl<S: Shelf> Claim for Place<S> {
    fn save(&self, table: &[u8], _: &Control) -> Result<Result<String, String>, Stopped> {
        self.shelf.put(&self.name, &[table, &checksum(&self.name, table)].concat());
        Ok(Ok(format!("the table {}", self.name)))
    }
}
