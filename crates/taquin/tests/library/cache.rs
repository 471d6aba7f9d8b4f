//! Whatever is wrong with the cache, answers stay right and the user is told.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use taquin::{Cache, Event, Heuristic, Metric, Options, Outcome, Solver, Stopped};

use crate::truth::{self, board, size};

/// Solves a 3x4 board that a complete search puts 53 moves away, and returns the notices.
fn solve_with_tables(folder: &Path) -> String {
    let notices = Arc::new(Mutex::new(String::new()));
    let heard = notices.clone();
    let options = Options::new().heuristic(Heuristic::Tables).on_event(move |event| {
        if let Event::Notice(notice) = event
            && !notice.starts_with("wrote")
        {
            heard.lock().unwrap().push_str(notice);
        }
    });
    let solver = Solver::builder().threads(1).cache(Some(Cache::new(folder))).build();
    assert_eq!(
        solver.distance(&board("4 3 2 1/8 7 6 9/0 11 10 5"), &options),
        Ok(Outcome::Solved(53))
    );
    notices.lock().unwrap().clone()
}

fn filled_cache() -> (tempfile::TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(solve_with_tables(folder.path()), "");
    let cache = Cache::new(folder.path());
    (folder, cache)
}

#[test]
fn cached_tables_are_used_without_being_written_again() {
    let (folder, cache) = filled_cache();
    let times = || -> Vec<_> {
        fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().modified().unwrap())
            .collect()
    };
    let before = times();
    assert_eq!(solve_with_tables(folder.path()), "");
    assert!(cache.tables().unwrap().len() > 1 && times() == before);
}

#[test]
fn damaged_tables_are_found_and_rebuilt() {
    let damages: [fn(&mut Vec<u8>); 7] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() - 1),
        |bytes| bytes.push(0),
        |bytes| bytes[8] += 1,
        |bytes| bytes[32] ^= 1,
        |bytes| bytes[128..].fill(0xff),
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    for damage in damages {
        let (folder, cache) = filled_cache();
        for table in cache.tables().unwrap() {
            let (mut bytes, modified) = (
                fs::read(table.path()).unwrap(),
                fs::metadata(table.path()).unwrap().modified().unwrap(),
            );
            damage(&mut bytes);
            // File times can be coarse, and the change must fall in a later tick than the stamp.
            std::thread::sleep(std::time::Duration::from_millis(12));
            fs::write(table.path(), bytes).unwrap();
            if cfg!(unix) {
                fs::File::options()
                    .write(true)
                    .open(table.path())
                    .unwrap()
                    .set_modified(modified)
                    .unwrap();
            }
        }
        assert!(solve_with_tables(folder.path()).contains("is damaged"));
        assert!(cache.tables().unwrap().iter().all(|table| table.verify().is_ok()));
        assert_eq!(solve_with_tables(folder.path()), "");
    }
}

#[test]
fn a_table_under_another_name_is_refused() {
    let (folder, cache) = filled_cache();
    let tables = cache.tables().unwrap();
    let mut files: Vec<_> = tables.iter().map(|table| fs::read(table.path()).unwrap()).collect();
    files.rotate_left(1);
    for (table, other) in tables.iter().zip(files) {
        fs::write(table.path(), other).unwrap();
        assert!(table.verify().is_err());
    }
    assert!(solve_with_tables(folder.path()).contains("is damaged"));
}

#[test]
fn a_folder_that_cannot_be_made_is_reported_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(
        solve_with_tables(&file.path().join("below")).matches("going on in memory").count(),
        1
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_no_partial_file() {
    let (folder, cache) = filled_cache();
    let tables = cache.tables().unwrap();
    let partials: Vec<_> = tables.iter().map(|it| it.path().with_extension("partial")).collect();
    for (table, partial) in tables.iter().zip(&partials) {
        fs::remove_file(table.path()).unwrap();
        std::os::unix::fs::symlink("/dev/full", partial).unwrap();
    }
    assert!(solve_with_tables(folder.path()).contains("going on in memory"));
    assert!(cache.tables().unwrap().is_empty() && !partials.iter().any(|it| it.is_symlink()));
}

#[test]
fn clearing_spares_other_files() {
    let (folder, cache) = filled_cache();
    fs::write(folder.path().join("mine.table"), "keep").unwrap();
    assert!(cache.clear().unwrap() > 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn building_obeys_the_memory_limit() {
    let build = |memory| {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        let solver = Solver::builder().memory(memory).cache(Some(cache.clone())).build();
        let built = solver.build_tables(size("4x4"), &Options::new()).unwrap();
        built.map(|_| cache.tables().unwrap().iter().map(|table| table.bytes()).sum::<u64>())
    };
    assert_eq!(build(1 << 16), Err(Stopped::MemoryLimit));
    assert!((1 << 20..16 << 20).contains(&build(16 << 20).unwrap()));
}

#[test]
fn clearing_goes_on_past_what_it_cannot_delete() {
    let (folder, cache) = filled_cache();
    fs::create_dir(folder.path().join("0.taquin1.table")).unwrap();
    assert!(cache.clear().unwrap_err().to_string().contains("0.taquin1.table"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// Has `change` alter each file of the first release, then checks many 4x2 boards against
/// breadth-first search. Returns the notices.
fn use_stored_tables(change: impl Fn(&str, &mut Vec<u8>)) -> String {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap() {
        let file = file.unwrap();
        let mut bytes = fs::read(file.path()).unwrap();
        change(file.file_name().to_str().unwrap(), &mut bytes);
        fs::write(folder.path().join(file.file_name()), bytes).unwrap();
    }
    let (sender, heard) = std::sync::mpsc::channel();
    let options = Options::new().heuristic(Heuristic::Tables).on_event(move |event| match event {
        Event::Notice(notice) => sender.send(notice.to_owned()).unwrap(),
        Event::Building { name, .. } => sender.send(format!("building {name}")).unwrap(),
        _ => {}
    });
    let solver = Solver::builder().threads(1).cache(Some(Cache::new(folder.path()))).build();
    for metric in [Metric::Single, Metric::Multi] {
        for (start, distance, _) in
            truth::sample(&board("1 2/3 4/5 6/7 0"), metric, 101).into_iter().rev()
        {
            let found = solver.distance(&start, &options.clone().metric(metric));
            assert_eq!(found, Ok(Outcome::Solved(distance)), "{start}");
        }
    }
    heard.try_iter().collect()
}

#[test]
fn tables_of_the_first_release_are_used_as_they_are() {
    assert_eq!(use_stored_tables(|_, _| ()), "");
}

#[test]
fn a_table_that_does_not_lead_home_is_rebuilt_although_its_checksum_holds() {
    for (part, fill) in [
        ("5tiles-1f", 0),
        ("5tiles-3d", 0xff),
        ("2tiles", 0xff),
        ("multi", 0),
        ("multi", 0x5a),
        ("automaton", 0),
    ] {
        let notices = use_stored_tables(|name, bytes| {
            if name.contains(part) {
                bytes[128..].fill(fill);
                let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[128..]);
                bytes[24..32].copy_from_slice(&checksum.to_le_bytes());
            }
        });
        assert!(
            notices.contains("is damaged") && !notices.contains("checksum"),
            "{part}: {notices}"
        );
    }
}
