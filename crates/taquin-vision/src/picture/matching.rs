//! Finds each tile's home in the finished picture.

use ndarray::Array2;

use super::Placing;
use super::comb::Comb;
use super::grid::{self, Grid};
use super::looks::{KINSHIP, Looks, gap_cost};
use super::plane::{Area, Colour, Plane, difference, inset, mean};
use super::survey::{Survey, survey};
use crate::assignment::{Assignment, NEVER, median};
use crate::reading::Shape;

/// A side of the whole picture is compared in so many parts: while its place is sought, and then.
const ROUGH: usize = 18;
const FINE: usize = 48;
/// This share of a tile is left out at each side, where bevels and round corners lie.
const RIM: f32 = 0.05;
/// So many places in the finished picture are improved for the clearest grid, and for the others together.
const IMPROVED: usize = 3;
/// A grid with fainter cuts wins only if its misfit is below this share of the other's.
const CLEARLY_BETTER: f32 = 0.7;
/// Noise alone makes this much.
const NEGLIGIBLE: f32 = 0.02;
/// The misfit of unrelated pictures is above this.
const MOST_MISFIT: f32 = 0.36;
/// The cost of a tile that differs from a home by as much as most differ from their own.
const USUAL_COST: f32 = 6.0;
/// A wallpaper may show through the gap, so no cell costs more steps of colour than this as the blank.
const ANY_BLANK: f32 = 12.0;

type Faces = Vec<Vec<Colour>>;
/// Across and down.
type Place = [Comb; 2];

fn faces(plane: &Plane, tiles: &[Area], parts: usize) -> Faces {
    tiles.iter().map(|&tile| plane.mosaic(inset(tile, RIM), [parts; 2])).collect()
}

fn homes(place: Place) -> Vec<Area> {
    grid::tiles(place.map(|comb| (0..comb.count).map(|tile| comb.span(tile)).collect()))
}

fn parts(whole: usize, (rows, cols): Shape) -> usize {
    whole.div_ceil(rows.max(cols)).max(3)
}

fn distance(a: &[Colour], b: &[Colour]) -> f32 {
    let (a, b) = (a.as_flattened(), b.as_flattened());
    (a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>() / a.len() as f32).sqrt()
}

/// The colours of all faces but one.
fn all_but(faces: &Faces, left_out: usize) -> Vec<Colour> {
    faces.iter().enumerate().filter(|it| it.0 != left_out).flat_map(|it| it.1.clone()).collect()
}

/// The mean colour, and the spread around it.
fn tone(colours: &[Colour]) -> (Colour, f32) {
    let mean = mean(colours);
    (mean, distance(colours, &vec![mean; colours.len()]).max(1.0))
}

/// The last row and column stand for "no tile" and "no home". Costs are in steps of colour, and
/// `unit` of them count as 1 in the odds.
fn assign(tiles: &Faces, homes: &Faces, looks: &Looks, shape: Shape, unit: f32) -> Assignment {
    let none = tiles.len();
    Assignment::new(Array2::from_shape_fn((none + 1, none + 1), |(cell, home)| {
        match (cell == none, home == none) {
            (true, true) => NEVER,
            (true, false) => gap_cost(home, shape),
            (false, true) => looks.roughness[cell].min(ANY_BLANK) / unit,
            (false, false) => distance(&tiles[cell], &homes[home]) / unit,
        }
    }))
}

/// A grid, with what it takes to try it on many places.
struct Trial<'a> {
    grid: &'a Grid,
    looks: Looks,
    faces: Faces,
    /// A first guess: the plainest cell or, if none is plain, the one whose colour is the oddest.
    blank: usize,
    tone: (Colour, f32),
}

impl<'a> Trial<'a> {
    fn new(plane: &Plane, grid: &'a Grid) -> Self {
        let looks = Looks::new(plane, &grid.tiles);
        let faces = faces(plane, &grid.tiles, parts(ROUGH, grid.shape()));
        let colours = Vec::from_iter(faces.iter().map(|face| mean(face)));
        let oddness = |cell: usize| {
            let others = colours.iter().enumerate().filter(|it| it.0 != cell);
            others.map(|it| difference(*it.1, colours[cell])).fold(f32::MAX, f32::min)
        };
        let oddest = || (0..faces.len()).max_by(|&a, &b| oddness(a).total_cmp(&oddness(b)));
        let plainest = Some(looks.likeliest_blank()).filter(|&it| looks.roughness[it] < KINSHIP);
        let blank = plainest.or_else(oddest).unwrap_or(0);
        Self { grid, tone: tone(&all_but(&faces, blank)), looks, faces, blank }
    }

    /// The mean difference of the tiles from their homes, over the picture's spread; and the home
    /// that is left over. The tones are matched without the home `gap`.
    fn misfit(&self, finished: &Plane, place: Place, gap: usize) -> (f32, usize) {
        let (shape, count) = (self.grid.shape(), self.faces.len());
        let mut homes = faces(finished, &homes(place), parts(ROUGH, shape));
        let ((from, spread), (to, wanted)) = (tone(&all_but(&homes, gap)), self.tone);
        for colour in homes.iter_mut().flatten() {
            *colour = [0, 1, 2].map(|c| (colour[c] - from[c]) * wanted / spread + to[c]);
        }
        let assignment = assign(&self.faces, &homes, &self.looks, shape, 1.0);
        let sum: f32 = (0..count).map(|cell| assignment.cost(cell)).sum();
        (sum / count as f32 / wanted, assignment.columns[count])
    }

    /// Moves the sides of a place, and its gaps, by ever smaller steps while that helps.
    fn improve(&self, finished: &Plane, mut place: Place) -> (f32, Place) {
        /// As shares of the place's sides.
        const STEPS: [f32; 5] = [0.04, 0.02, 0.01, 0.004, 0.0015];
        const ROUNDS: usize = 4;
        /// How much the start, the end and the gap move, across and down.
        const MOVES: [[[f32; 3]; 2]; 8] = [
            [[1.0, -1.0, 0.0], [1.0, -1.0, 0.0]],
            [[1.0, 1.0, 0.0], [0.0; 3]],
            [[0.0; 3], [1.0, 1.0, 0.0]],
            [[1.0, 0.0, 0.0], [0.0; 3]],
            [[0.0, 1.0, 0.0], [0.0; 3]],
            [[0.0; 3], [1.0, 0.0, 0.0]],
            [[0.0; 3], [0.0, 1.0, 0.0]],
            [[0.25, -0.25, 0.5], [0.25, -0.25, 0.5]],
        ];
        let gap = self.misfit(finished, place, self.faces.len() - 1).1;
        let (mut least, mut gap) = self.misfit(finished, place, gap);
        for step in STEPS {
            for _ in 0..ROUNDS {
                let before = least;
                for (by, step) in MOVES.iter().flat_map(|by| [(by, step), (by, -step)]) {
                    let moved = [0, 1].map(|i| {
                        let (comb, length) = (place[i], finished.area()[1][i]);
                        let [start, end, gap] =
                            by[i].map(|it| it * step * (comb.end() - comb.start));
                        let (start, end) =
                            ((comb.start + start).max(0.0), (comb.end() + end).min(length));
                        Comb::filling(
                            start,
                            end,
                            (comb.gap + gap).clamp(0.0, comb.pitch / 4.0),
                            comb.count,
                        )
                    });
                    let (misfit, left_over) = self.misfit(finished, moved, gap);
                    if misfit < least {
                        (least, gap, place) = (misfit, left_over, moved);
                    }
                }
                if least == before {
                    break;
                }
            }
        }
        (least, place)
    }

    /// Where the picture may lie in some areas: in all of one or, if a game cut it to its own
    /// shape, in the middle or at an end; with the board's gaps hiding some of it, or not.
    fn places(&self, areas: &[Area]) -> Vec<Place> {
        let combs = self.grid.combs;
        let sides = combs.map(|comb| comb.pitch * comb.count as f32);
        let mut places = Vec::new();
        for &[low, high] in areas {
            let scales = [0, 1].map(|i| (high[i] - low[i]) / sides[i]);
            let is_same_shape = (scales[0] / scales[1]).ln().abs() < 0.02;
            let cut = [scales[0].min(scales[1]); 2];
            let ways = [(scales, 0.5), (cut, 0.5), (cut, 0.0), (cut, 1.0)];
            for (scales, share) in ways.into_iter().take(if is_same_shape { 1 } else { ways.len() })
            {
                for hidden in [0.0, 1.0].into_iter().take(1 + usize::from(combs[0].gap > 1.0)) {
                    places.push([0, 1].map(|i| {
                        let (length, gap) =
                            (sides[i] * scales[i], hidden * combs[i].gap * scales[i]);
                        let middle = low[i] + (high[i] - low[i] - length) * share + length / 2.0;
                        let half = (length - gap) / 2.0;
                        Comb::filling(middle - half, middle + half, gap, combs[i].count)
                    }));
                }
            }
        }
        places
    }
}

/// The grid that matches `finished` best, if any does, and where its tiles belong.
pub fn place(plane: &Plane, grids: &[Grid], finished: &Plane) -> Option<(Grid, Placing)> {
    /// A frame in the colour of the picture's own margin cannot be seen. These shares are tried.
    const UNSEEN_FRAMES: [f32; 2] = [0.04, 0.09];
    let Survey { grids: cut, mut areas } = survey(finished, None, 3);
    areas.extend(UNSEEN_FRAMES.map(|share| inset(finished.area(), share)));

    let trials: Vec<Trial> = grids.iter().map(|grid| Trial::new(plane, grid)).collect();
    let mut starts = Vec::new();
    for (rank, trial) in trials.iter().enumerate() {
        let cut = cut.iter().filter(|it| it.shape() == trial.grid.shape() && it.combs[0].gap > 0.0);
        for place in trial.places(&areas).into_iter().chain(cut.map(|it| it.combs)) {
            let misfit = trial.misfit(finished, place, trial.faces.len() - 1).0;
            starts.push((misfit, rank, place));
        }
    }
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The clearest grid is always among them, or its own subdivisions might crowd it out.
    let (clearest, others): (Vec<_>, Vec<_>) = starts.iter().partition(|it| it.1 == 0);
    let improved = clearest
        .into_iter()
        .take(IMPROVED)
        .chain(others.into_iter().take(IMPROVED))
        .map(|&(_, rank, place)| (rank, trials[rank].improve(finished, place)));
    let mut improved: Vec<_> = improved.collect();
    // Another grid may have found the picture's place for it.
    if let Some(&(_, (_, found))) =
        improved.iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0)).filter(|it| it.0 > 0)
    {
        let place = [0, 1].map(|i| {
            Comb::filling(found[i].start, found[i].end(), found[i].gap, grids[0].combs[i].count)
        });
        improved.push((0, trials[0].improve(finished, place)));
    }
    improved.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.0.total_cmp(&b.1.0)));
    let least = improved.iter().map(|it| it.1.0).fold(f32::INFINITY, f32::min);
    let (rank, (misfit, place)) =
        improved.into_iter().find(|it| it.1.0 * CLEARLY_BETTER <= least + NEGLIGIBLE)?;
    (misfit < MOST_MISFIT).then_some(())?;
    let placing = settle(plane, &trials[rank], finished, place);
    // Parts of the true tiles match as well as they do, and better where the gap is not plain.
    let coarser = [[3, 3], [2, 2], [3, 1], [1, 3], [2, 1], [1, 2]]
        .into_iter()
        .filter_map(|by| Some((by, grids[rank].merged(by)?)))
        .find_map(|(by, grid)| {
            let place = [0, 1].map(|i| {
                Comb::filling(place[i].start, place[i].end(), place[i].gap, grid.combs[i].count)
            });
            let trial = Trial::new(plane, &grid);
            let (other, place) = trial.improve(finished, place);
            let is_true = other * CLEARLY_BETTER <= misfit + NEGLIGIBLE
                || placing.moves_in_blocks(grids[rank].shape().1, by);
            let placing = is_true.then(|| settle(plane, &trial, finished, place))?;
            Some((grid, placing))
        });
    Some(coarser.unwrap_or((grids[rank].clone(), placing)))
}

/// Compares closely, with the tones matched rank for rank, which undoes any change of brightness.
fn settle(plane: &Plane, trial: &Trial, finished: &Plane, place: Place) -> Placing {
    let (shape, count) = (trial.grid.shape(), trial.faces.len());
    let tiles = faces(plane, &trial.grid.tiles, parts(FINE, shape));
    let homes = faces(finished, &homes(place), parts(FINE, shape));
    let (mut blank, mut gap) = (trial.blank, trial.misfit(finished, place, count - 1).1);
    let mut unit = 1.0;
    let mut round = || {
        let (mut tiles, mut homes) = (tiles.clone(), homes.clone());
        let (ours, theirs) = (all_but(&tiles, blank), all_but(&homes, gap));
        // The brighter one may have lost its highlights, which no curve brings back.
        if mean(&ours).iter().sum::<f32>() < mean(&theirs).iter().sum() {
            retone(&mut tiles, &ours, &theirs);
        } else {
            retone(&mut homes, &theirs, &ours);
        }
        let assignment = assign(&tiles, &homes, &trial.looks, shape, unit);
        unit = (unit * median((0..count).map(|cell| assignment.cost(cell))) + 1.0) / USUAL_COST;
        blank = assignment.columns.iter().position(|&home| home == count).unwrap_or(blank);
        gap = assignment.columns[count];
        assignment
    };
    round();
    let assignment = round();
    let mut homes = assignment.columns[..count].to_vec();
    homes[blank] = gap;
    let mut placing = Placing::new(homes, blank, &trial.looks, |a, b| assignment.margin(a, b));
    placing.unsure.extend((0..count).filter(|&cell| assignment.margin(cell, count) < 1.0));
    placing
}

/// Maps each value's rank among `from` to the value of that rank among `to`, channel by channel.
fn retone(faces: &mut Faces, from: &[Colour], to: &[Colour]) {
    /// The curve is straight between so many ranks, so that it does not follow noise.
    const KNOTS: usize = 16;
    for c in 0..3 {
        let [from, to] = [from, to].map(|colours| {
            let mut values: Vec<f32> = colours.iter().map(|it| it[c]).collect();
            values.sort_by(f32::total_cmp);
            (0..=KNOTS).map(|knot| values[knot * (values.len() - 1) / KNOTS]).collect::<Vec<_>>()
        });
        for colour in faces.iter_mut().flatten() {
            let next = from.partition_point(|&it| it < colour[c]).clamp(1, KNOTS);
            let slope = (to[next] - to[next - 1] + 1.0) / (from[next] - from[next - 1] + 1.0);
            colour[c] = to[next] + (colour[c] - from[next]) * slope;
        }
    }
}
