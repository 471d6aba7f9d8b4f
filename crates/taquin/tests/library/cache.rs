//! Whatever is wrong with the cache, answers stay right and the user is told.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use taquin::{Board, Cache, Event, Goal, Heuristic, Metric, Options, Outcome, Solver, Stopped};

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
            let mut bytes = fs::read(table.path()).unwrap();
            damage(&mut bytes);
            fs::write(table.path(), bytes).unwrap();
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
                forge(bytes, fill);
            }
        });
        assert!(
            notices.contains("is damaged") && !notices.contains("checksum"),
            "{part}: {notices}"
        );
    }
}

/// Fills a table, and gives it the checksum for that.
fn forge(file: &mut [u8], fill: u8) {
    file[128..].fill(fill);
    let checksum = xxhash_rust::xxh3::xxh3_64(&file[128..]);
    file[24..32].copy_from_slice(&checksum.to_le_bytes());
}

fn forge_patterns(cache: &Cache) {
    for table in cache.tables().unwrap().iter().filter(|it| it.name().contains("tiles")) {
        let mut bytes = fs::read(table.path()).unwrap();
        forge(&mut bytes, 0xff);
        fs::write(table.path(), bytes).unwrap();
    }
}

/// The distances of one batch, and the notices.
fn distances(cache: &Cache, boards: &[Board], options: &Options) -> (Vec<usize>, String) {
    let (sender, heard) = std::sync::mpsc::channel();
    let options = options.clone().heuristic(Heuristic::Tables).on_event(move |event| {
        if let Event::Notice(notice) = event {
            sender.send(notice.to_owned()).unwrap();
        }
    });
    let (solver, mut all) = (Solver::builder().cache(Some(cache.clone())).build(), Vec::new());
    solver.distance_each(boards, &options, |_, it| all.push(it.unwrap().solved().unwrap()));
    (all, heard.try_iter().collect())
}

/// Flips bits as a failing disk does, which leaves the file's stamp valid.
#[cfg(unix)]
fn rot(path: &Path) {
    use std::os::unix::fs::MetadataExt;
    let mut bytes = fs::read(path).unwrap();
    bytes[128..].iter_mut().step_by(7).for_each(|byte| *byte ^= 4);
    fs::write(path, &bytes).unwrap();
    let (file, checksum) = (fs::metadata(path).unwrap(), bytes[24..32].try_into().unwrap());
    let (checksum, identity) =
        (u64::from_le_bytes(checksum), (file.ino(), file.ctime(), file.ctime_nsec()));
    let stamp = format!(
        "taquin stamp 1: {checksum:x} {} {:?} {identity:?}\n",
        file.len(),
        file.modified().ok()
    );
    let old = fs::read_to_string(path.with_extension("stamp")).unwrap();
    assert_eq!(old.split(' ').count(), stamp.split(' ').count(), "the stamp has another form");
    fs::write(path.with_extension("stamp"), stamp).unwrap();
}

#[test]
#[cfg(unix)]
fn rot_under_a_valid_stamp_is_found_in_projections_at_once_and_in_large_tables_before_a_batch() {
    let row = Goal::read("1 2 3 4/5 ? ? ?/? ? ? ?/? ? ? ?", None).unwrap();
    for (goal, count) in [(row, 1), (Goal::Last, 10)] {
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::new().goal(goal));
        let (cache, boards) =
            (Cache::new(folder.path()), truth::random_boards("4x4", &Goal::Last, 1, count));
        let builder = Solver::builder().memory(128 << 20).cache(Some(cache.clone()));
        builder.build().build_tables(size("4x4"), &options).unwrap().unwrap();
        let (whole, _) = distances(&cache, &boards, &options);
        let largest = cache.tables().unwrap().into_iter().max_by_key(|it| it.bytes()).unwrap();
        assert!(largest.bytes() > 4 << 20);
        rot(largest.path());
        let (found, notices) = distances(&cache, &boards, &options);
        assert!(found == whole && notices.contains("its checksum is wrong"), "{notices}");
    }
}

#[test]
fn a_goal_that_few_boards_meet_keeps_no_bound_from_a_damaged_table() {
    let (_folder, cache) = filled_cache();
    let options = Options::new().goal(Goal::read("1 2 3 4/5 6 7 8/? ? ? 0", None).unwrap());
    let boards = truth::random_boards("3x4", &Goal::Last, 1, 4);
    let (whole, _) = distances(&cache, &boards, &options);
    forge_patterns(&cache);
    let (found, notices) = distances(&cache, &boards, &options);
    assert!(found == whole && notices.contains("is damaged"), "{notices}");
}

#[test]
#[cfg(feature = "internal")]
fn a_branch_tells_of_damage_until_the_tables_are_whole() {
    use taquin::cluster::{Branch, Findings, Share};
    let (_folder, cache) = filled_cache();
    forge_patterns(&cache);
    let solver = Solver::builder().cache(Some(cache)).build();
    let (start, options) =
        (board("4 3 2 1/8 7 6 9/0 11 10 5"), Options::new().heuristic(Heuristic::Tables));
    let share = Share::new(&solver, &start, &options, false).unwrap().solved().unwrap();
    let branch =
        Branch { prefix: &[], length: 51, sharers: None, expected_nodes: 0, most_nodes: u64::MAX };
    let search = || share.search(&solver, branch, &options).unwrap().solved().unwrap().0;
    assert_eq!(search(), Findings::Damaged);
    let later = std::iter::repeat_with(search).take(20).find(|it| *it != Findings::Damaged);
    assert_eq!(later, Some(Findings::Nothing));
}
