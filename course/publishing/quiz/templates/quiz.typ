#import "common.typ": *
#show: sheet

#blank(data.name, width: 2fr) #h(1em) #blank(data.id)

#data.advice

#for (n, question) in data.questions.enumerate(start: 1) {
  asked(n, question)
  v(1fr) // what a page has left is shared out as room to work
}
