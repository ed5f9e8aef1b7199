#import "common.typ": *
#show: sheet

#data.advice

#raw(data.command)

#table(
  columns: (1fr,) * calc.min(10, data.questions.len()), align: center,
  ..data.questions.enumerate(start: 1).map(((n, x)) => [#text(8pt)[#n] \ #strong(x.right.value)]),
)

#for (n, question) in data.questions.enumerate(start: 1) { answered(n, question) }
