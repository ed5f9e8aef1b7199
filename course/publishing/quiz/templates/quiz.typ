#import "common.typ": *
#show: sheet

#blank(data.name, width: 2fr) #h(1em) #blank(data.id) #h(1em) #blank(data.points, width: 12mm) / #data.questions.len()

#block(below: 7pt, data.advice)

#for (n, question) in data.questions.enumerate(start: 1) { asked(n, question, label: data.point) }
