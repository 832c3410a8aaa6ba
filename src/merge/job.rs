//! Opening a merge: its table, its templates, and one pass over the rows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cards::{Cards, Selection, padded};
use super::designs::Designs;
use super::numbers::Numbers;
use super::options::Options;
use super::survey::{Own, Survey};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::wording::{counted, grouped, quoted, shortened, some_of};
use crate::draw::{Point, Rect, Size};
use crate::files::Files;
use crate::files::encoding::Decoding;
use crate::frame::Press;
use crate::picture::is_picture_name;
use crate::svg::{Assets, Source, Words};
use crate::table::{Rows, header_key};
use crate::template::{Columns, Supplies, wanted_names};

/// How many rows tell what a column holds.
const SAMPLE: usize = 100;

/// Templates and rows that have been checked, and can be drawn.
pub(crate) struct Merge {
    pub(super) supplies: Supplies,
    pub(super) designs: Designs,
    pub(super) cards: Cards,
    /// How much of each side of a template's page is bleed.
    pub(super) trim: f32,
    pub(super) press: Option<Arc<Press>>,
    /// What has been taken from the table unasked.
    remarks: Vec<Message>,
}

impl Merge {
    /// `region` is the user's country, which tips a guess at the table's encoding.
    pub(crate) fn open(options: &Options, files: Arc<dyn Files>, region: Option<String>) -> Result<Self> {
        let numbers = Numbers::of(&options.rows)?;
        let selection = Selection::parse(options.rows.rows.as_deref())?;
        let trim = options.design.trim()?;
        let press = options.sheets.press.open(&*files, options.sheets.cmyk)?;
        let front = Source::read(&*files, &options.template)?;
        let words = words_of(&front, options, &*files)?;
        let assets = Assets::new(files, &options.design.font)?;
        let mut table = open_table(options, &words, &assets, region)?;

        let records = table.as_ref().map_or(Ok(Vec::new()), |table| table.sample(SAMPLE))?;
        let mut names = table.as_ref().map_or(Vec::new(), |table| table.columns().to_vec());
        let sample: Vec<Vec<&str>> =
            records.iter().map(|record| padded(record, names.len()).collect()).collect();
        if numbers.is_some() {
            if let Some(name) = names.iter().find(|name| header_key(name) == Numbers::COLUMNS[0]) {
                let message = message!(
                    "the table has a column {name}, and {numbers} would make another",
                    name = quoted(name),
                    numbers
                );
                return Err(Error::new(message).with_hint("rename that column, or leave the numbers to it"));
            }
            names.extend(Numbers::COLUMNS.map(String::from));
        }
        let mut columns = Columns::new(names, &sample);
        add_swaps(&mut columns, options, &words, &assets)?;
        let icons = list_icons(options, &front, &*assets.files)?;
        let mut folders = vec![front.folder.clone()];
        folders.extend(
            options
                .data
                .as_deref()
                .and_then(Path::parent)
                .filter(|&folder| folder != front.folder)
                .map(PathBuf::from),
        );
        let supplies = Supplies::new(assets, columns, folders, icons);

        let mut designs = Designs::new(&front, options.design.back.as_deref(), trim, &supplies)?;
        let mut remarks = Vec::new();
        let own = Own { supplies: &supplies, designs: &designs, sample: &sample };
        let (copies, copies_column) = own.copies(options.rows.copies.as_deref(), &mut remarks)?;
        designs.columns = [
            own.design_column(
                options.design.template_column.as_deref(),
                "template",
                "template_column",
                &mut remarks,
            )?,
            own.design_column(options.design.back_column.as_deref(), "back", "back_column", &mut remarks)?,
        ];
        let lends_its_row =
            numbers.filter(|_| Cards::are_rows_numbers(sample.len() as u64, copies_column.is_some()));
        let survey = Survey {
            supplies: &supplies,
            selection: &selection,
            copies,
            copies_column,
            repeats: lends_its_row.map(Numbers::count),
        };
        let copies = survey.run(table.as_mut(), &mut designs)?;
        let cards = Cards::new(table, numbers, copies, &selection)?;
        let merge = Self { supplies, designs, cards, trim, press, remarks };
        merge.check_use(options);
        Ok(merge)
    }

    /// Warns if every card would be alike although rows were given, or numbers are left over.
    fn check_use(&self, options: &Options) {
        let columns = &self.supplies.columns;
        let shown: Vec<usize> =
            self.designs.all.iter().flat_map(|design| design.template.columns()).collect();
        if let Some(numbers) = self.cards.numbers {
            if !shown.iter().any(|&column| column + Numbers::COLUMNS.len() >= columns.count()) {
                let hint = message!(
                    "type {{{{number}}}} in it, or make its sample a field with {swap} 0001=number",
                    swap
                );
                self.warn(
                    Error::new("the template shows no number, so the cards are not numbered").with_hint(hint),
                );
            }
            if numbers.count() > self.cards.numbers_used() {
                let used = grouped(self.cards.numbers_used());
                let all = counted(numbers.count(), "number");
                self.warn(Error::new(format!("the table has cards for only the first {used} of {all}")));
            }
        } else if options.data.is_some() && shown.is_empty() && self.designs.columns == [None; 2] {
            let names: Vec<String> = (0..columns.count()).map(|column| columns.name(column).into()).collect();
            let hint = format!(
                "type {{{{{}}}}} in it, or give an element a column's name as its id or label",
                shortened(&names[0])
            );
            self.warn(
                Error::new(format!(
                    "the template shows none of the columns {}, so every card is alike",
                    some_of(&names)
                ))
                .with_hint(hint),
            );
        }
    }

    /// The size at which the first template's cards are cut.
    pub(super) fn card_size(&self) -> Size {
        Rect::at(Point::ZERO, self.designs.all[0].template.size).inset(self.trim).size()
    }

    pub(super) fn warn(&self, warning: Error) {
        self.supplies.assets.warn(warning);
    }

    /// The warnings so far. Drawing may add some.
    pub(crate) fn warnings(&self) -> Vec<Error> {
        self.supplies.assets.warnings()
    }

    /// What has been taken from the table unasked, and where text has shrunk so far.
    pub(crate) fn remarks(&self) -> Vec<Message> {
        let shrunk = self.supplies.shrunk().into_iter().map(|(column, most)| {
            let name = quoted(self.supplies.columns.name(column));
            let row = grouped(most.row + 1);
            Message::from(format!(
                "Shrank {name} to fit, most in row {row}: to {:.0}%, {:.1} pt.",
                (most.scale * 100.0).floor(),
                most.size
            ))
        });
        self.remarks.iter().cloned().chain(shrunk).collect()
    }
}

/// Those of the template and of its back.
pub(super) fn words_of(front: &Source, options: &Options, files: &dyn Files) -> Result<Words> {
    let mut words = front.words()?;
    if let Some(path) = options
        .design
        .back
        .as_deref()
        .filter(|path| !is_picture_name(path) || path.extension().is_some_and(|it| it == "svg"))
    {
        let more = Source::read(files, path)?.words()?;
        words.texts.extend(more.texts);
        words.names.extend(more.names);
    }
    Ok(words)
}

fn open_table(
    options: &Options,
    words: &Words,
    assets: &Assets,
    region: Option<String>,
) -> Result<Option<Rows>> {
    let Some(path) = &options.data else { return Ok(None) };
    let mut wanted = wanted_names(words);
    let swapped = options.design.swap.iter().filter_map(|swap| Some(swap.rsplit_once('=')?.1));
    wanted.extend(swapped.chain(["template", "copies"]).map(header_key));
    let decoding = Decoding::new(options.rows.encoding.as_deref(), region)?;
    let mut warnings = Vec::new();
    let table = Rows::open(
        &assets.files,
        path,
        &decoding,
        &|name| wanted.contains(&header_key(name)),
        &mut warnings,
    )?;
    for warning in warnings {
        assets.warn(warning);
    }
    Ok(Some(table))
}

fn add_swaps(columns: &mut Columns, options: &Options, words: &Words, assets: &Assets) -> Result<()> {
    for swap in &options.design.swap {
        let (literal, name) =
            swap.rsplit_once('=').filter(|(literal, _)| !literal.is_empty()).ok_or_else(|| {
                let error = Error::new(format!("{} is not a literal and a column", quoted(swap)))
                    .with_hint("write it like '#bed7ff=colour'");
                error.after(Mention::Option("swap"))
            })?;
        let column = columns.require(name).map_err(|error| error.after(Mention::Option("swap")))?;
        let holds = |text: &String| {
            text.contains(literal)
                || literal.starts_with('#') && text.to_lowercase().contains(&literal.to_lowercase())
        };
        if !words.texts.iter().any(holds) {
            let warning = Error::new(format!("the template does not hold {}", quoted(literal)))
                .with_hint("type it as it stands in the file");
            assets.warn(warning.after(Mention::Option("swap")));
        }
        columns.swap(literal, column);
    }
    Ok(())
}

fn list_icons(options: &Options, front: &Source, files: &dyn Files) -> Result<Vec<PathBuf>> {
    let usual = front.folder.join("icons");
    let Some(folder) =
        options.design.icons.as_ref().or(Some(&usual).filter(|folder| files.is_folder(folder)))
    else {
        return Ok(Vec::new());
    };
    let mut icons = files.list(folder).map_err(|cause| Error::reading(folder, cause))?;
    icons.retain(|path| {
        is_picture_name(path) || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
    });
    icons.sort();
    Ok(icons)
}
