#import "common.typ": *
#show: sheet

// The key is the same sheet, filled in.
#let pencil(answer) = if data.is_key { strong[#answer] } else { hide[#answer] }

#let egg(is-boiled, size) = box(width: 0.8 * size, height: size, {
  let at(x, y) = (x * size, y * size)
  place(curve(
    stroke: 0.7pt, fill: white,
    curve.move(at(0.4, 0)),
    curve.cubic(at(0.62, 0), at(0.8, 0.35), at(0.8, 0.6)),
    curve.cubic(at(0.8, 1.13), at(0, 1.13), at(0, 0.6)),
    curve.cubic(at(0, 0.35), at(0.18, 0), at(0.4, 0)),
  ))
  if is-boiled { place(dx: 0.2 * size, dy: 0.38 * size, circle(radius: 0.2 * size, fill: luma(40))) }
})

#let framed(is-called, body) = box(inset: 1.3mm, stroke: if is-called { 1.4pt }, body)

#let tray(eggs) = {
  eggs.count
  align(center, grid(columns: 8, column-gutter: 2.5mm, align: horizon,
    egg(true, 6mm), eggs.boiled + h(4mm), egg(false, 6mm), eggs.raw + h(4mm),
    framed(true, box(width: 3mm, height: 4mm)), eggs.called.first(),
  ))
  grid(columns: (1fr,) * 10, row-gutter: 3mm, align: center, ..eggs.tray.map(x => stack(
    spacing: 2mm,
    framed(x in ("tp", "fp"), egg(x in ("tp", "fn"), 11mm)),
    box(width: 11mm, height: 4.5mm, stroke: (bottom: rule), pencil(upper(x))),
  )))
  v(2mm)
}

#let matrix(eggs) = {
  eggs.fill
  let names = (("TP", "FP", none), ("FN", "TN", none), (none,) * 3)
  align(center, table(columns: (auto, 32mm, 32mm, 24mm), rows: (auto, 11mm), align: center + horizon,
    [], eggs.boiled, eggs.raw, eggs.total,
    ..for (heading, counts, names) in (..eggs.called, eggs.total).zip(eggs.matrix, names) {
      (heading, ..counts.zip(names).map(((n, name)) => place(top + left, text(8pt, name)) + pencil(n)))
    },
  ))
}

#let shares(eggs) = {
  eggs.divide
  let line(answer) = box(width: 100%, height: 8mm, inset: 2pt, stroke: (bottom: rule), align(center + bottom, pencil(answer)))
  grid(columns: (1fr, 22mm, 28mm), gutter: 3mm, align: bottom,
    ..for (question, share, name) in eggs.questions.zip(eggs.shares, eggs.metrics) { (question, line(share.map(str).join(" / ")), line(name)) })
}

#let thresholds(eggs) = {
  eggs.draw
  block(width: 100%, height: 36mm, {
    let step = 100% / eggs.scores.flatten().len()
    let centred(x, y, body) = place(dx: x * step - 20mm, dy: y, box(width: 40mm, align(center, body)))
    for (scores, is-boiled, y) in eggs.scores.zip((true, false), (6mm, 17mm)) {
      for x in scores { centred(x - 0.5, y, egg(is-boiled, 8mm)) }
    }
    place(dy: 29mm, line(length: 100%, stroke: 0.8pt))
    place(bottom + left, eggs.ends.first())
    place(bottom + right, eggs.ends.last())
    for (name, x) in eggs.lines.pairs().filter(((name, _)) => name == "A" or data.is_key) {
      centred(x - 1, 0mm, strong(name))
      place(dx: (x - 1) * step, dy: 4mm, line(angle: 90deg, length: 25mm, stroke: 1.2pt))
    }
  })
  table(columns: (10mm,) + (1fr,) * 5, rows: (auto, 8mm), align: center + horizon,
    [], ..eggs.columns, ..for (name, ..cells) in eggs.rows { (name, ..cells.map(pencil)) })
  eggs.decide
  block(width: 100%, height: 7mm, inset: 3pt, stroke: (bottom: rule), align(bottom, pencil(eggs.decision)))
  v(2mm)
}

#if not data.is_key [
  #blank(data.name) #h(1em) #blank(data.name)

  #block(below: 7pt, data.advice)
]

#let tasks = if data.eggs == none { () } else { (tray, matrix, shares, thresholds) }
#for (n, task) in tasks.enumerate(start: 1) {
  numbered(n, task(data.eggs))
  if not data.is_key { v(1fr) }
}
#for (n, question) in data.questions.enumerate(start: tasks.len() + 1) {
  if data.is_key { answered(n, question) } else { asked(n, question) }
}
