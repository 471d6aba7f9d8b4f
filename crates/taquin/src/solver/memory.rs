//! The memory that a solver takes unless it is told.

/// For machines that do not tell their memory.
const FALLBACK_BYTES: u64 = 512 << 20;

#[cfg(not(feature = "cache"))]
pub(super) fn default_limit() -> u64 {
    FALLBACK_BYTES
}

#[cfg(feature = "cache")]
pub(super) fn default_limit() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return FALLBACK_BYTES;
    }
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = group_limit(&groups, "/sys/fs/cgroup".as_ref()).unwrap_or(u64::MAX);
    (system.total_memory().min(allowed) / 4).min(4 << 30).min(usize::MAX as u64 / 4)
}

/// The tightest limit on the process's control groups and on those around them. Slurm and systemd
/// put theirs on a group between the process's own and the root.
#[cfg(feature = "cache")]
fn group_limit(groups: &str, mount: &std::path::Path) -> Option<u64> {
    let files = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, names): (_, &[&str]) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let folders = std::path::Path::new(group).ancestors().map(move |group| root.join(group));
        Some(folders.flat_map(move |folder| names.iter().map(move |name| folder.join(name))))
    });
    files.flatten().filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(all(test, feature = "cache"))]
mod tests {
    #[test]
    fn the_limit_of_any_enclosing_group_holds() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/job/memory.max", "2000\n"),
            ("slurm/memory.high", "3000\n"),
            ("other/memory.max", "1\n"),
            ("memory/job/memory.limit_in_bytes", "500\n"),
            ("memory/memory.limit_in_bytes", "900\n"),
        ] {
            let file = mount.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, limit).unwrap();
        }
        let limit = |groups| super::group_limit(groups, mount.path());
        assert_eq!(limit("0::/slurm/job/step\n"), Some(2000));
        assert_eq!(limit("5:cpu:/other\n4:memory:/job/step\n0::/\n"), Some(500));
        // A container sees its own group as the root, under the name that the host gives it.
        assert_eq!(limit("4:memory:/docker/f00\n"), Some(900));
        assert_eq!(limit("0::/\n"), None);
    }
}
