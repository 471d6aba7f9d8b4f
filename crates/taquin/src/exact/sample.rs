//! Weighted samples of a search's nodes.

use crate::random::Random;

/// Leaves at most `count` members, evenly spaced, without changing any member's expected weight.
pub(super) fn thin<T>(members: &mut Vec<(T, f64)>, count: usize, random: &mut Random) {
    if members.len() <= count {
        return;
    }
    let share = members.iter().map(|member| member.1).sum::<f64>() / count as f64;
    let mut owed = share * random.fraction();
    members.retain_mut(|(_, weight)| {
        if *weight >= share {
            return true;
        }
        owed += std::mem::replace(weight, share);
        let is_kept = owed >= share;
        owed -= if is_kept { share } else { 0.0 };
        is_kept
    });
}
