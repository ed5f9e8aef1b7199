// What a quiz, a worksheet and their keys share. paper.py writes data.json.
#let data = json("data.json")
#let japanese = data.language == "ja"
#let rule = 0.5pt + luma(90)

#let sheet(body) = {
  set document(title: data.title, date: datetime(year: 2000, month: 1, day: 1)) // fixed, so a seed gives the same bytes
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
}

#let blank(label, width: 1fr) = [#label #box(width: width, height: 2em, stroke: (bottom: rule))]

#let elements(node) = node.children.filter(child => type(child) != str)

// A formula arrives as MathML.
#let formula(node) = {
  let parts = elements(node).map(formula)
  let letters = node.children.filter(child => type(child) == str).join(default: "")
  if node.tag in ("mi", "mo") and letters.clusters().len() == 1 { [#symbol(letters)]
  } else if node.tag in ("mi", "mo", "mn", "mtext") { [#letters]
  } else if node.tag in ("math", "mrow") { parts.join()
  } else if node.tag == "mspace" { math.thin
  } else if node.tag == "mfrac" { math.frac(..parts)
  } else if node.tag == "msqrt" { math.sqrt(parts.join())
  } else if node.tag == "msub" { math.attach(parts.at(0), b: parts.at(1))
  } else if node.tag == "msup" { math.attach(parts.at(0), t: parts.at(1))
  } else if node.tag == "msubsup" { math.attach(parts.at(0), b: parts.at(1), t: parts.at(2))
  } else { panic("a formula needs " + node.tag + ", and paper has only fractions, roots and indices") }
}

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
  } else if node.tag == "ol" { enum(start: int(node.attrs.at("start", default: "1")), ..elements(node).map(inside))
  } else if node.tag == "math" { math.equation(formula(node), block: node.attrs.display == "block")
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
#let asked(n, question, label: data.answer) = numbered(n, {
  let is-picture = "<img" in question.figure
  let words = {
    xhtml(question.prompt)
    if not is-picture { xhtml(question.figure) }
    let is-number = question.options == ()
    let options = labelled(question.options.map(x => ([(#x.value)], xhtml(x.option))))
    let field = rect(width: if is-number { 26mm } else { 11mm }, height: 8mm, stroke: 0.8pt)
    grid(columns: (1fr, auto), gutter: 3mm, align: (top, bottom),
      if is-number { block(height: 24mm) } else { options },
      stack(spacing: 3pt, text(8pt, label), field),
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
