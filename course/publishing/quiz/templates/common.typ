// What a quiz, a worksheet and their keys share. paper.py writes data.json.
#let data = json("data.json")
#let japanese = data.language == "ja"
#let rule = 0.5pt + luma(90)

#let sheet(body) = {
  set document(title: data.title, date: none)
  // The margins leave enough to print on US Letter too.
  set page(paper: "a4", margin: (x: 17mm, top: 15mm, bottom: 20mm), footer: context text(
    8pt, [#data.title #h(1fr) #counter(page).display("1 / 1", both: true)],
  ))
  let fonts = ("Libertinus Serif", "IPAexGothic")
  set text(
    font: if japanese { fonts.rev() } else { fonts },
    size: if japanese { 9.5pt } else { 11pt },
    lang: data.language,
  )
  set par(spacing: 0.9em, leading: if japanese { 0.6em } else { 0.5em })
  set table(stroke: rule, inset: (x: 5pt, y: 4pt))
  // The Japanese font has no bold.
  show strong: it => if japanese { text(stroke: 0.025em, it) } else { it }
  block(below: 1em, text(15pt, strong(data.title)))
  body
  context [#metadata(here().page()) <pages>]
}

#let blank(label, width: 1fr) = [#label #box(width: width, height: 2em, stroke: (bottom: rule))]

#let elements(node) = node.children.filter(child => type(child) != str)

#let rendered(node) = {
  if type(node) == str {
    if node.trim() == "" and "\n" in node { return } // between two blocks
    return node.replace("\n", " ").replace(regex("[A-Z]\\w = "), x => x.text.replace(" ", "\u{a0}"))
  }
  let inside(node) = [#node.children.map(rendered).join()]
  if node.tag == "table" {
    let rows = elements(node).map(elements).flatten().map(elements)
    table(columns: rows.first().len(), ..rows.flatten().map(inside))
  } else if node.tag == "img" {
    let width = calc.min(int(node.attrs.width) * 0.17mm, 88mm)
    box(image(node.attrs.src, width: width, alt: node.attrs.alt))
  } else if node.tag == "ul" { list(..elements(node).map(inside))
  } else if node.tag == "ol" { enum(..elements(node).map(inside))
  } else if node.tag in ("p", "pre") { parbreak() + inside(node) + parbreak()
  } else if node.tag == "strong" { strong(inside(node))
  } else if node.tag == "em" { emph(inside(node))
  } else if node.tag == "br" { linebreak()
  } else if node.tag == "code" { raw(node.children.join().trim())
  } else { inside(node) }
}

#let xhtml(source) = rendered(xml(bytes("<div>" + source + "</div>")).first())

#let numbered(n, body) = block(breakable: false, width: 100%, stroke: (top: rule), inset: (y: 7pt),
  spacing: 0pt, grid(columns: (7mm, 1fr), strong[#n.], body))

#let labelled(rows) = grid(columns: (auto, 1fr), column-gutter: 0.7em, row-gutter: 0.65em, ..rows.flatten())

// A picture stands beside the words, with the room to work under them.
#let asked(n, question) = numbered(n, {
  let is-picture = "<img" in question.figure
  let words = {
    xhtml(question.prompt)
    if not is-picture { xhtml(question.figure) }
    let is-number = question.options == ()
    let options = labelled(question.options.map(x => ([(#x.value)], xhtml(x.option))))
    let field = rect(width: if is-number { 26mm } else { 11mm }, height: 8mm, stroke: 0.8pt)
    grid(columns: (1fr, auto), gutter: 3mm, align: (top, bottom),
      if is-number { block(height: 24mm) } else { options },
      stack(spacing: 3pt, text(8pt, data.answer), field),
    )
  }
  if is-picture {
    grid(columns: (1fr, auto), gutter: 4mm, words, xhtml(question.figure))
  } else { words }
}) + v(if question.options == () { 2fr } else { 1fr }) // a page's spare room is shared out

#let answered(n, question) = numbered(n, {
  let answer = question.right
  strong(if answer.option == "" { answer.value } else [(#answer.value) #xhtml(answer.option)])
  h(1fr)
  box(text(8pt, [#question.title · #question.id]))
  xhtml(answer.reply + question.solution)
  set text(0.9em)
  labelled(question.wrong.map(x => (
    if x.option == "" [✗ #x.value] else [✗ (#x.value)], xhtml(x.reply),
  )))
})
