//! Choosing the paper, and where cards and their backs lie on it.

use super::job::Merge;
use super::options::PrintOptions;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::wording::{counted, quoted};
use crate::draw::Size;
use crate::frame::Pt;
use crate::paper::{Backing, Imposition, LabelSheet, SheetSetup};

/// The paper that is as large as one card.
const OWN_PAGE: &str = "card";

pub(super) struct Layout {
    pub(super) imposition: Imposition,
    pub(super) page: Size,
    /// With none, a back lies where its front does.
    pub(super) backing: Option<Backing>,
    /// Such as `Letter`; `None` for a page to each card.
    pub(super) paper: Option<String>,
    pub(super) remarks: Vec<Message>,
}

impl PrintOptions {
    fn names_own_page(&self) -> bool {
        self.paper.paper.as_ref().is_some_and(|paper| paper.text().trim().eq_ignore_ascii_case(OWN_PAGE))
    }

    /// Whether sheets of several cards have been asked for.
    pub(super) fn asks_for_sheets(&self) -> bool {
        let has_paper = self.paper.paper.is_some() && !self.names_own_page();
        has_paper || self.labels.is_some() || self.per_sheet.is_some() || self.fold
    }

    pub(super) fn setup(&self, paper: Size) -> Result<SheetSetup> {
        self.cutting.setup(paper, |error, option| {
            error.after(Mention::Option(
                ["margin", "gap", "bleed"].into_iter().find(|name| *name == option).unwrap_or("margin"),
            ))
        })
    }
}

impl Layout {
    /// A page that just holds a `grid` of cards, with the bleed and marks of `setup`.
    pub(super) fn snug(setup: SheetSetup, card: Size, grid: (u64, u64)) -> Self {
        let imposition = Imposition::snug(setup, card, grid);
        Self { page: imposition.setup.paper, imposition, backing: None, paper: None, remarks: Vec::new() }
    }

    /// `usual_paper` is that of the user's country.
    pub(super) fn new(merge: &Merge, options: &PrintOptions, usual_paper: &str) -> Result<Self> {
        let card = merge.card_size();
        if options.fold && !merge.designs.has_backs() {
            return Err(Error::new("there are no backs to fold behind the fronts")
                .with_hint(message!("give one with {back}", back)));
        }
        let mut layout = match &options.labels {
            Some(name) => Self::of_labels(name, card, merge)?,
            None if options.names_own_page() => Self::own_page(options, card)?,
            None => Self::on_paper(options, card, usual_paper, merge)?,
        };
        if layout.backing.is_none() && merge.designs.has_backs() {
            layout.backing = Some(options.duplex.backing(layout.page)?);
        }
        Ok(layout)
    }

    fn own_page(options: &PrintOptions, card: Size) -> Result<Self> {
        if options.fold || options.per_sheet.is_some_and(|count| count > 1) {
            let message = message!("{paper} card gives each side of each card a page of its own", paper);
            return Err(Error::new(message).with_hint("name a paper, such as letter or a4"));
        }
        let setup = options.setup(card)?;
        let margin = if options.cutting.margin.is_some() { setup.margin } else { Pt(0.0) };
        Ok(Self::snug(SheetSetup { margin, ..setup }, card, (1, 1)))
    }

    fn of_labels(name: &str, card: Size, merge: &Merge) -> Result<Self> {
        let sheet = LabelSheet::named(name)?;
        let paper = sheet.paper()?;
        let imposition = Imposition::of_labels(sheet, paper.size);
        let label = imposition.slot(0).size();
        if (label.width - card.width).abs().max((label.height - card.height).abs()) > 1.5 {
            let message =
                format!("the template is {}, so it is fitted to labels of {}", measure(card), measure(label));
            merge.warn(
                Error::new(message)
                    .with_hint(format!("give its page the size of the labels of {}", quoted(name))),
            );
        }
        Ok(Self {
            imposition,
            page: paper.size,
            backing: None,
            paper: Some(paper.title()),
            remarks: Vec::new(),
        })
    }

    fn on_paper(options: &PrintOptions, card: Size, usual: &str, merge: &Merge) -> Result<Self> {
        let paper = options.paper.paper_or(usual)?;
        let setup = options.setup(paper.size)?;
        let lay_out = |setup: SheetSetup| {
            let impose = |setup| match options.per_sheet {
                Some(count) => Imposition::never_enlarged(setup, card, count),
                None => Imposition::at_true_size(setup, card),
            };
            let (backing, imposition) = match options.fold {
                true => {
                    Backing::folded(setup, impose).map(|(backing, imposition)| (Some(backing), imposition))?
                }
                false => (None, impose(setup)?),
            };
            Ok(Self {
                imposition,
                page: setup.paper,
                backing,
                paper: Some(paper.title()),
                remarks: Vec::new(),
            })
        };
        // What has not been asked for may give way, so that cards keep their size.
        let turned =
            options.paper.landscape.is_none().then(|| SheetSetup { paper: paper.size.turned(), ..setup });
        let mut setups: Vec<SheetSetup> = [Some(setup), turned].into_iter().flatten().collect();
        if options.cutting.margin.is_none() {
            setups.extend(setups.clone().into_iter().map(|setup| SheetSetup { margin: Pt(0.0), ..setup }));
        }
        let is_true_size = |layout: &Self| layout.imposition.scale == 1.0;
        let has_margins = |layout: &Self| layout.imposition.setup.margin == setup.margin;
        let fitting = setups.into_iter().filter_map(|setup| lay_out(setup).ok()).find(is_true_size);
        let layout = match fitting {
            Some(mut layout) if has_margins(&layout) => {
                if !options.fold && options.per_sheet.is_none() {
                    layout.remarks = savings(&layout.imposition, setup, card, turned.is_some(), merge.cards.count());
                }
                layout
            }
            _ if !options.asks_for_sheets() => return Self::own_page(options, card),
            Some(layout) if layout.imposition.per_sheet() == 1 || options.per_sheet.is_some() => layout,
            other => lay_out(setup).or_else(|error: Error| other.ok_or(error)).map_err(|error| match options.per_sheet {
                Some(_) => error,
                None => error.within(format_args!("the template is {}", measure(card))).with_hint(message!(
                    "use larger paper, {paper} card for pages of its size, or {per_sheet} 1 to make it smaller",
                    paper,
                    per_sheet
                )),
            })?,
        };
        if layout.imposition.scale < 1.0 {
            let message = format!(
                "the cards are printed at {:.0}% of their size, {}",
                layout.imposition.scale * 100.0,
                measure(layout.imposition.slot(0).size())
            );
            merge.warn(Error::new(message).with_hint(message!(
                "for their true size, give a lower {per_sheet} or larger paper",
                per_sheet
            )));
        }
        // A design that is as large as the paper has its own margins.
        if (layout.imposition.per_sheet() > 1 || has_margins(&layout))
            && let Some(warning) = layout.imposition.setup.thin_margin()
        {
            merge.warn(warning);
        }
        Ok(layout)
    }
}

/// The options under which a sheet would hold more of a run's `cards`, as it was asked for in `setup`.
fn savings(
    imposition: &Imposition,
    setup: SheetSetup,
    card: Size,
    may_turn: bool,
    cards: u64,
) -> Vec<Message> {
    let helps = |count: u64| count > imposition.per_sheet() && cards >= count;
    let mut savings = Vec::new();
    if let Some(count) = imposition.more_if_turned().filter(|&count| may_turn && helps(count)) {
        savings.push(message!(
            "With {landscape}, a sheet would hold {more}.",
            landscape,
            more = counted(count, "card")
        ));
    }
    let (columns, rows) = SheetSetup { crop_marks: false, ..setup }.capacity(card);
    if setup.crop_marks && helps(columns * rows) {
        let more = counted(columns * rows, "card");
        savings.push(message!("Without {crop_marks}, a sheet would hold {more}.", crop_marks, more = more));
    }
    savings
}

/// A size in both kinds of unit.
pub(super) fn measure(size: Size) -> String {
    let [width, height] = [size.width, size.height].map(|side| side / 72.0);
    format!("{width:.2} x {height:.2} in ({:.0} x {:.0} mm)", width * 25.4, height * 25.4)
}
