//! Writes a run's folder. Each file is replaced whole and `meta.json` comes last, so an export can be repeated, even
//! while another is under way.

use std::{
    collections::BTreeMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use tiller_protocol::{Dataset, Moment, RunId, SiteSettings, Size};
use tiller_rules::{privacy::Mask, site, text};
use tiller_store::{Store, StoreError, datasets::Layout};

use super::{
    DatasetError,
    picture::Png,
    records::{self, Picture},
    story::{Still, Story},
};
use crate::{EngineError, run::masking};

pub const META: &str = "meta.json";
/// In bytes.
const LONGEST_SLUG: usize = 60;

/// What a step lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    NotTaken,
    Forbidden,
    Expired,
    Unreadable,
    Revealing,
    NoElements,
}

impl Gap {
    /// The field that is `null`, and why.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NotTaken => ("picture", "screenshots were off, or none could be taken"),
            Self::Forbidden => ("picture", "the site's settings forbid screenshots"),
            Self::Expired => ("picture", "the screenshot has expired or been deleted"),
            Self::Unreadable => ("picture", "the stored screenshot is damaged"),
            Self::Revealing => ("picture", "it may show something that has been made secret since"),
            Self::NoElements => ("elements", "an earlier version of Tiller made the run, or they were not yet stored"),
        }
    }
}

pub struct Writer<'a> {
    store: &'a Store,
    parent: &'a Path,
    /// What is secret today.
    mask: &'a Mask,
    sites: &'a [SiteSettings],
    files: Vec<PathBuf>,
    steps: u32,
    pictures: u32,
    /// How many steps have each gap.
    gaps: BTreeMap<Gap, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a Store, parent: &'a Path, mask: &'a Mask, sites: &'a [SiteSettings]) -> Self {
        Self { store, parent, mask, sites, files: Vec::new(), steps: 0, pictures: 0, gaps: BTreeMap::new() }
    }

    /// Also gives every file. A batch's rows are written beside its own folder, and are in its counts.
    pub fn write(mut self, run: &RunId) -> Result<(Dataset, Vec<PathBuf>), EngineError> {
        let (path, missing) = self.write_run(run)?;
        let Self { files, steps, pictures, .. } = self;
        Ok((Dataset { location: path.display().to_string(), path, steps, pictures, missing }, files))
    }

    fn write_run(&mut self, run: &RunId) -> Result<(PathBuf, Vec<String>), EngineError> {
        let stored = self.store.events(run)?;
        let mut events = stored.clone();
        masking::mask_all(&mut events, self.mask, &Default::default());
        let (unmasked, story, layouts) = (Story::of(&stored), Story::of(&events), self.store.layouts(run)?);
        let folder = self.make_folder(run, story.goal, unmasked.goal)?;
        let (earlier_gaps, earlier_steps) = (std::mem::take(&mut self.gaps), self.steps);

        // An observation holds only a part of its page, so one that has more to hide now casts doubt on all pictures.
        let reveals = story.steps.values().zip(unmasked.steps.values()).any(|(now, then)| {
            now.observation != then.observation || now.events.iter().zip(&then.events).any(|(now, then)| now != then)
        }) || layouts.all().any(|layout| self.masked(layout) != *layout);
        // No step tells where the last one led.
        let may_end_forbidden = self.store.visits(run)?.iter().any(|url| self.forbids_pictures(url));
        for (&number, step) in &story.steps {
            let (file, still) = (format!("{number:04}.png"), story.still(number));
            // What a step leads to is the page that the next one begins on.
            let pages = still
                .map_or(number..=number, |it| it.step..=it.step.saturating_add((it.moment == Moment::After).into()));
            let is_forbidden = (may_end_forbidden && !story.steps.contains_key(pages.end()))
                || story.steps.range(pages).any(|(_, step)| self.forbids_pictures(step.url));
            let drawn = match still {
                _ if is_forbidden => self.withhold(&folder.join(&file), Gap::Forbidden)?,
                None => Err(Gap::NotTaken),
                Some(_) if reveals => self.withhold(&folder.join(&file), Gap::Revealing)?,
                Some(still) => self.draw(run, still, folder.join(&file))?.map(|size| (still, size)),
            };
            let (at_step, at_moment) = drawn.map_or((number, Moment::Before), |(still, _)| (still.step, still.moment));
            let moment = if at_step == number { at_moment } else { Moment::Before };
            let picture = drawn.ok().map(|(_, size)| Picture { file, size, moment });
            let layout = layouts.at(at_step, at_moment).map(|layout| self.masked(layout));

            let gaps = Vec::from_iter(drawn.err().into_iter().chain(layout.is_none().then_some(Gap::NoElements)));
            gaps.iter().for_each(|gap| *self.gaps.entry(*gap).or_default() += 1);
            let missing =
                Vec::from_iter(gaps.iter().map(|gap| gap.words()).map(|(what, why)| format!("No {what}: {why}.")));
            let record = records::step(number, step, picture.as_ref(), layout.as_ref(), &missing);
            self.put(folder.join(format!("{number:04}.json")), format!("{record:#}\n").as_bytes())?;
            self.steps += 1;
            self.pictures += u32::from(picture.is_some());
        }

        let mut rows = Vec::new();
        for (&row, &row_run) in &story.rows {
            let name = match self.write_run(row_run) {
                Err(EngineError::Store(StoreError::NoSuchRun(_))) => None,
                written => written?.0.file_name().map(|name| name.to_string_lossy().into_owned()),
            };
            rows.push((row, row_run, name));
        }
        let deleted = rows.iter().filter(|(.., folder)| folder.is_none()).count();
        let missing = self.lacks(&story, self.steps - earlier_steps, deleted);
        earlier_gaps.into_iter().for_each(|(gap, steps)| *self.gaps.entry(gap).or_default() += steps);
        self.put(folder.join(META), format!("{:#}\n", records::meta(run, &story, &rows, &missing)).as_bytes())?;
        Ok((folder, missing))
    }

    fn lacks(&self, story: &Story<'_>, steps: u32, deleted_rows: usize) -> Vec<String> {
        let of_run = [
            (story.ending.is_none(), "The run is still going, so export it again when it has ended.".to_owned()),
            (steps == 0 && deleted_rows == 0, "The run took no step.".to_owned()),
            (
                deleted_rows > 0,
                format!("No run for {deleted_rows} of {} rows: deleted from the history.", story.rows.len()),
            ),
        ];
        let of_steps = self.gaps.iter().map(|(gap, count)| {
            let (what, why) = gap.words();
            format!("No {what} for {count} of {steps} steps: {why}.")
        });
        of_run.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence)).chain(of_steps).collect()
    }

    fn make_folder(&self, run: &RunId, goal: &str, stored_goal: &str) -> Result<PathBuf, DatasetError> {
        let [folder, former] = [goal, stored_goal].map(|goal| self.parent.join(format!("{}-{run}", slug(goal))));
        // An earlier export's name may hold what is a secret now.
        if former.is_dir() && !folder.exists() {
            fs::rename(&former, &folder).map_err(DatasetError::writing(&folder))?;
        }
        fs::create_dir_all(&folder).map_err(DatasetError::writing(&folder))?;
        Ok(folder)
    }

    fn masked(&self, layout: &Layout) -> Layout {
        let mut layout = layout.clone();
        masking::mask_layout(&mut layout, self.mask);
        layout
    }

    fn forbids_pictures(&self, url: &str) -> bool {
        site::saved(self.sites, url).iter().any(|site| site.no_screenshots)
    }

    /// An earlier export may have written the picture.
    fn withhold<T>(&self, path: &Path, gap: Gap) -> Result<Result<T, Gap>, DatasetError> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(DatasetError::writing(path)(error)),
            _ => Ok(Err(gap)),
        }
    }

    fn draw(&mut self, run: &RunId, still: Still<'_>, path: PathBuf) -> Result<Result<Size, Gap>, EngineError> {
        let gap = match self.store.screenshot(run, still.name).map(|jpeg| Png::from_jpeg(&jpeg)) {
            Ok(Ok(Png { bytes, size })) => return Ok(self.put(path, &bytes).map(|()| Ok(size))?),
            Ok(Err(_)) => Gap::Unreadable,
            Err(StoreError::NoSuchScreenshot { .. }) => Gap::Expired,
            Err(error) => return Err(error.into()),
        };
        // An earlier export's picture outlives the screenshot.
        let size = Png::size_at(&path);
        self.files.extend(size.map(|_| path));
        Ok(size.ok_or(gap))
    }

    fn put(&mut self, path: PathBuf, bytes: &[u8]) -> Result<(), DatasetError> {
        let draft = path.with_file_name(format!(".{}.part", uuid::Uuid::new_v4().simple()));
        if let Err(error) = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path)) {
            fs::remove_file(&draft).unwrap_or_else(|error| tracing::debug!(%error, "no draft was removed"));
            return Err(DatasetError::writing(&path)(error));
        }
        self.files.push(path);
        Ok(())
    }
}

/// Letters and digits of any script, with dashes between the words. The run's id follows it, so it is never a name that a
/// system reserves, and never another run's.
fn slug(goal: &str) -> String {
    let folded = text::fold(goal);
    let words = folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let whole = Vec::from_iter(words).join("-");
    match whole.get(..whole.floor_char_boundary(LONGEST_SLUG)).unwrap_or_default().trim_end_matches('-') {
        "" => "task".to_owned(),
        slug => slug.to_owned(),
    }
}
