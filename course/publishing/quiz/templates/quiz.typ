#import "common.typ": *
#show: sheet

#blank(data.name, width: 2fr) #h(1em) #blank(data.id)

#block(below: 7pt, data.advice)

#for (n, question) in data.questions.enumerate(start: 1) { asked(n, question) }
