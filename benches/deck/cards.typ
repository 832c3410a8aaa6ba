// The design of card.svg, for Typst. Its inputs are the table, and whether each card has a page of its own.
#set text(font: "Roboto", top-edge: "baseline", bottom-edge: "baseline")
#set par(leading: 10pt)

#let at(x, y, body) = place(dx: x * 1pt, dy: y * 1pt, body)
#let ground = gradient.linear(rgb("#3b1f4e"), rgb("#a8503c"), angle: 90deg, space: rgb)

#let card(row) = block(width: 180pt, height: 252pt, fill: ground, {
  at(15, 15, box(radius: 9pt, clip: true, image(row.photo, width: 150pt, height: 100pt)))
  at(15, 135, text(13pt, white, weight: "bold", row.title))
  at(145, 120, circle(radius: 10pt, fill: rgb("#ffd98a")))
  at(145, 134, box(width: 20pt, align(center, text(11pt, weight: "bold", row.power))))
  at(15, 146, rect(width: 150pt, height: 84pt, radius: 5pt, fill: rgb("#fff6e6")))
  at(21, 160, box(width: 138pt, text(8pt, row.effect)))
  at(15, 241, text(6pt, white, "Card " + row.serial))
})

#let cards = csv(sys.inputs.table, row-type: dictionary).map(card)
#if sys.inputs.alone == "True" {
  for card in cards { page(width: 180pt, height: 252pt, margin: 0pt, card) }
} else {
  for nine in cards.chunks(9) { page(paper: "us-letter", margin: (x: 36pt, y: 18pt), grid(columns: 3, ..nine)) }
}
