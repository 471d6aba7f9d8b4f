//! From an input and a goal, either of which may be an image, to text and its reader.

use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use taquin::{Goal, ReadError, Reader, Size};
use taquin_front::image::{Clues, Seen, corners_of, is_image};
use taquin_front::wording::Voice;

use crate::args::Common;
use crate::entries::BadText;
use crate::input::{Input, Whole};
use crate::progress;

const GOAL_FORMS: &str = "--goal takes last, first, snail, next, a board or an image";

pub struct Opened {
    pub text: Input,
    pub reader: Reader,
    /// What each line of the text was, if the input is an image.
    pub seen: Vec<Arc<Seen>>,
}

/// The goal of the options.
struct GivenGoal<'a> {
    common: &'a Common,
    /// Unless it is a name. It is read once, since a pipe gives it once.
    bytes: Option<Whole>,
}

/// With `shows_doubts`, an image that is in doubt is taken too.
pub fn open(mut input: Input, common: &Common, shows_doubts: bool) -> anyhow::Result<Opened> {
    let (mut goal, reading) = (GivenGoal::new(common)?, &common.reading);
    if !is_image(input.first_bytes()?) {
        ensure!(
            reading.crop.is_none(),
            "--crop is for a PNG, JPEG or WebP image, and the input is not one"
        );
        return Ok(Opened {
            text: input,
            reader: goal.toward(reading.reader())?,
            seen: Vec::new(),
        });
    }
    let (image, finished) = (input.whole()?, goal.image());
    let clues = Clues {
        finished: finished.map(|it| &it.bytes[..]),
        size: reading.size,
        place: reading.crop.map(corners_of),
        blank: reading.blank.as_deref(),
        has_goal: common.goal.is_some(),
        is_goal_next: common.is_goal_next(),
    };
    let all = Seen::boards(&image.bytes, &clues, |size| goal.of_size(size).ok(), Voice::Command)
        .map_err(|why| BadText::plain(&image.name, why.message))?;
    let (mut text, mut lines) = (String::new(), Vec::new());
    for seen in all.into_iter().map(Arc::new) {
        accept(&seen, &image.name, common.as_read || shows_doubts)?;
        let next = seen.goal.as_ref().filter(|_| clues.is_goal_next);
        for board in [&seen.board].into_iter().chain(next) {
            text += &format!("{board}\n");
            lines.push(seen.clone());
        }
    }
    if let Some(shown) =
        lines[0].goal.as_ref().filter(|_| common.goal.is_none() || finished.is_some())
    {
        goal.bytes = Some(Whole::of_text(&image.name, shown));
    }
    // What an image shows is written with a 0, whatever its blank.
    let reader = goal.toward(Reader::new(reading.size))?;
    Ok(Opened { text: Whole::of_text(&image.name, text).open(), reader, seen: lines })
}

pub fn goal_without_input(common: &Common, size: Size) -> anyhow::Result<Goal> {
    ensure!(!common.is_goal_next(), "--goal next needs an input in which a goal follows the board");
    GivenGoal::new(common)?.of_size(size)
}

/// Says what was read, unless it is in doubt and would be answered.
fn accept(seen: &Seen, name: &str, takes_doubts: bool) -> Result<(), BadText> {
    if let Some(doubt) = seen.doubt(Voice::Command).filter(|_| !takes_doubts) {
        return Err(BadText::plain(name, doubt));
    }
    seen.notices.iter().for_each(|notice| progress::notice(notice));
    Ok(())
}

fn bad_goal(name: &str, error: &ReadError) -> anyhow::Error {
    anyhow!(BadText::new(name, error).shown).context(GOAL_FORMS)
}

impl<'a> GivenGoal<'a> {
    fn new(common: &'a Common) -> anyhow::Result<Self> {
        let is_named = |text: &str| Goal::read(text, None).is_ok_and(|goal| goal.is_named());
        let text = common.goal.as_ref().filter(|text| !common.is_goal_next() && !is_named(text));
        let bytes = text.map(|text| Input::named(text).and_then(Input::whole).context(GOAL_FORMS));
        Ok(Self { common, bytes: bytes.transpose()? })
    }

    fn image(&self) -> Option<&Whole> {
        self.bytes.as_ref().filter(|it| is_image(&it.bytes))
    }

    fn toward(&self, reader: Reader) -> anyhow::Result<Reader> {
        let shown = self.image().map(|image| self.shown_in(image)).transpose()?;
        let (name, goal) = match (shown.as_ref().or(self.bytes.as_ref()), &self.common.goal) {
            (Some(written), _) => (&*written.name, &written.bytes[..]),
            (None, Some(name)) => ("", name.as_bytes()),
            (None, None) => return Ok(reader),
        };
        reader.toward(goal).map_err(|error| bad_goal(name, &error))
    }

    fn shown_in(&self, image: &Whole) -> anyhow::Result<Whole> {
        let Common { reading, as_read, .. } = self.common;
        let clues =
            Clues { size: reading.size, blank: reading.blank.as_deref(), ..Clues::default() };
        let seen =
            Seen::goal(&image.bytes, &clues).map_err(|why| anyhow!("{}: {why}", image.name))?;
        accept(&seen, &image.name, *as_read).map_err(|doubt| anyhow!(doubt.shown))?;
        Ok(Whole::of_text(&image.name, &seen.board))
    }

    /// `size` shapes a flat goal.
    fn of_size(&self, size: Size) -> anyhow::Result<Goal> {
        let goal = self.toward(self.common.reading.reader())?.goal(Some(size));
        Ok(goal.map_err(|error| bad_goal("", &error))?.unwrap_or_default())
    }
}
