//! Opening a merge: its table, its templates, and one pass over the rows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cards::{Cards, Copies, Selection, check_count, padded, parse_copies};
use super::designs::Designs;
use super::numbers::Numbers;
use super::options::Options;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::wording::{counted, grouped, quoted, some_of};
use crate::draw::{Point, Rect, Size};
use crate::files::Files;
use crate::files::encoding::Decoding;
use crate::picture::is_picture_name;
use crate::svg::{Assets, Source, Words};
use crate::table::{Rows, header_key};
use crate::template::{Columns, Supplies, wanted_names};

/// How many rows tell what a column holds.
const SAMPLE: usize = 100;
/// The first is always the count. The others are only if no template shows them.
const COPIES_COLUMNS: [&str; 5] = ["copies", "count", "quantity", "qty", "multiplicity"];

/// Templates and rows that have been checked, and can be drawn.
pub(crate) struct Merge {
    pub(super) supplies: Supplies,
    pub(super) designs: Designs,
    pub(super) cards: Cards,
    /// How much of each side of a template's page is bleed.
    pub(super) trim: f32,
    /// What has been taken from the table unasked.
    remarks: Vec<Message>,
}

impl Merge {
    /// `region` is the user's country, which tips a guess at the table's encoding.
    pub(crate) fn open(options: &Options, files: Arc<dyn Files>, region: Option<String>) -> Result<Self> {
        let numbers = Numbers::of(&options.rows)?;
        let selection = Selection::parse(options.rows.rows.as_deref())?;
        let trim = options.design.trim()?;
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
        let merge = Self { supplies, designs, cards, trim, remarks };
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
                let (used, all) = (grouped(self.cards.numbers_used()), counted(numbers.count(), "number"));
                self.warn(Error::new(format!("the table has cards for only the first {used} of {all}")));
            }
        } else if options.data.is_some() && shown.is_empty() && self.designs.columns == [None; 2] {
            let names: Vec<String> = (0..columns.count()).map(|column| columns.name(column).into()).collect();
            let hint = format!(
                "type {{{{{}}}}} in it, or give an element a column's name as its id or label",
                names[0]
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
            let (name, row) = (quoted(self.supplies.columns.name(column)), grouped(most.row + 1));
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
fn words_of(front: &Source, options: &Options, files: &dyn Files) -> Result<Words> {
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
    warnings.into_iter().for_each(|warning| assets.warn(warning));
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

/// The table's own columns, for finding those that steer the run.
struct Own<'a> {
    supplies: &'a Supplies,
    designs: &'a Designs,
    sample: &'a [Vec<&'a str>],
}

impl Own<'_> {
    fn require(&self, name: &str, option: &'static str) -> Result<usize> {
        let column = self.supplies.columns.require(name).and_then(|column| match self.sample.first() {
            Some(row) if column < row.len() => Ok(column),
            _ => Err(Error::new(format!("{} is no column of a table", quoted(name)))
                .with_hint("name one of the table's own")),
        });
        column.map_err(|error| error.after(Mention::Option(option)))
    }

    fn is_shown(&self, column: usize) -> bool {
        self.designs.all.iter().any(|design| design.template.columns().any(|own| own == column))
    }

    /// The copies of every card, and the column that overrides that.
    fn copies(&self, given: Option<&str>, remarks: &mut Vec<Message>) -> Result<(u64, Option<usize>)> {
        match given {
            Some(number) if number.starts_with(|first: char| first.is_ascii_digit()) => {
                Ok((parse_copies(number).map_err(|error| error.after(Mention::Option("copies")))?, None))
            }
            Some(name) => Ok((1, Some(self.require(name, "copies")?))),
            None => {
                let find = |name| self.supplies.columns.find(name);
                let holds_counts =
                    |&column: &usize| self.sample.iter().all(|row| parse_copies(row[column]).is_ok());
                let others = COPIES_COLUMNS[1..].iter().copied().filter_map(find);
                let guess = others.filter(|&column| !self.is_shown(column)).find(holds_counts);
                let column = find(COPIES_COLUMNS[0]).or(guess);
                if let Some(name) = column.map(|column| quoted(self.supplies.columns.name(column))) {
                    let remark = message!(
                        "Took the copies of each card from the column {name}; {copies} 1 makes one of each.",
                        copies
                    );
                    match column == guess {
                        true => self.supplies.assets.warn(Error::new(
                            remark.map_text(|text| text.replace("Took", "took").replace("each.", "each")),
                        )),
                        false => remarks.push(remark),
                    }
                }
                Ok((1, column))
            }
        }
    }

    /// The column that names a design: the one that was `given`, or else the `usual` one if it names files.
    fn design_column(
        &self,
        given: Option<&str>,
        usual: &str,
        option: &'static str,
        remarks: &mut Vec<Message>,
    ) -> Result<Option<usize>> {
        if let Some(name) = given {
            return self.require(name, option).map(Some);
        }
        let Some(column) = self.supplies.columns.find(usual).filter(|&column| !self.is_shown(column)) else {
            return Ok(None);
        };
        let name = quoted(self.supplies.columns.name(column));
        let mut cells = self.sample.iter().map(|row| row[column]).filter(|cell| !cell.is_empty()).peekable();
        let Some(&first) = cells.peek() else { return Ok(None) };
        if cells.any(|cell| Designs::find(cell, self.supplies).is_some()) {
            remarks.push(format!("Took each card's {usual} from the column {name}.").into());
            return Ok(Some(column));
        }
        let warning = Error::new(format!(
            "the column {name} is left out: no field shows it, and {} is no file",
            quoted(first)
        ));
        self.supplies.assets.warn(
            warning.with_hint("name an SVG beside the template there, or type the field in a template"),
        );
        Ok(None)
    }
}

/// The one pass over all the rows.
struct Survey<'a> {
    supplies: &'a Supplies,
    selection: &'a Selection,
    copies: u64,
    copies_column: Option<usize>,
    /// How many numbers the table's only row stands beside, if it does.
    repeats: Option<u64>,
}

impl Survey<'_> {
    fn run(&self, table: Option<&mut Rows>, designs: &mut Designs) -> Result<Copies> {
        let Some(table) = table else {
            designs.survey(0, &[], self.copies, self.supplies)?;
            return Ok(Copies::Each(self.copies));
        };
        let width = table.columns().len();
        let mut ends: Vec<u32> = Vec::new();
        let mut fault = None;
        let mut visit = |row: u64, cells: &[&str]| {
            let mut copies = self.copies;
            if let Some(column) = self.copies_column {
                let place = || format!("column {}", quoted(self.supplies.columns.name(column)));
                copies = parse_copies(cells[column]).map_err(|error| error.in_content().within(place()))?;
                let end = ends.last().map_or(0, |&end| u64::from(end)) + copies;
                check_count(end)?;
                ends.push(end as u32);
            }
            if copies > 0 && (self.repeats.is_some() || self.selection.has(row)) {
                designs.survey(
                    row,
                    cells,
                    copies.saturating_mul(self.repeats.unwrap_or(1)),
                    self.supplies,
                )?;
            }
            Ok(())
        };
        table.index(|row, record| {
            if fault.is_none() {
                fault = visit(row, &padded(record, width).collect::<Vec<_>>())
                    .err()
                    .map(|error: Error| (row, error));
            }
        })?;
        match fault {
            Some((row, error)) => Err(error.within(table.place(row))),
            None if self.copies_column.is_some() => Ok(Copies::Ends(ends)),
            None => Ok(Copies::Each(self.copies)),
        }
    }
}
