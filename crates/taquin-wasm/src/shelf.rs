//! The page's store of tables. It is no part of the package's API.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Like a `Map` from names to bytes. Its methods must not throw.
    pub type TableStore;

    #[wasm_bindgen(method)]
    fn has(this: &TableStore, name: &str) -> bool;
    #[wasm_bindgen(method)]
    fn get(this: &TableStore, name: &str) -> Option<Vec<u8>>;
    /// The bytes are lent for this call only.
    #[wasm_bindgen(method)]
    fn set(this: &TableStore, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn delete(this: &TableStore, name: &str);
}

thread_local! {
    /// A shelf must be `Send`, which a JavaScript object is not.
    static STORE: RefCell<Option<TableStore>> = const { RefCell::new(None) };
}

/// From now on, tables are looked for in `store`, and put there once built.
#[wasm_bindgen]
pub fn keep_tables(store: TableStore) {
    STORE.set(Some(store));
}

/// Empty until [`keep_tables`] is called.
#[derive(Clone)]
pub struct PageShelf;

fn with_store<T: Default>(work: impl FnOnce(&TableStore) -> T) -> T {
    STORE.with_borrow(|store| store.as_ref().map(work).unwrap_or_default())
}

impl taquin::Shelf for PageShelf {
    fn has(&self, name: &str) -> bool {
        with_store(|store| store.has(name))
    }

    fn get(&self, name: &str) -> Option<Vec<u8>> {
        with_store(|store| store.get(name))
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        with_store(|store| store.set(name, bytes));
    }

    fn delete(&self, name: &str) {
        with_store(|store| store.delete(name));
    }
}
