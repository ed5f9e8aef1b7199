"""A student who practises, on either host, and what the rules say of their standing."""

import random
import re
from collections import defaultdict

from playwright.sync_api import expect

from prfkit.exercises import families
from prfkit.text import Phrase


class Rules:
    """An idea is held after three right first tries in a row, on different cases."""

    def __init__(self):
        self.runs, self.question_is_new = defaultdict(set), True

    def tried(self, item, rightly):
        family = item["id"].rpartition(".")[0]
        if self.question_is_new:
            self.runs[family] = self.runs[family] | {item["case"]} if rightly else set()
        self.question_is_new = False

    def standing(self, family):
        return min(3, len(self.runs[family])) if family in self.runs else None


WORDS = {
    None: Phrase("not yet tried"),
    0: Phrase("wrong last time"),
    1: Phrase("{n} of 3 right in a row", n=1),
    2: Phrase("{n} of 3 right in a row", n=2),
    3: Phrase("held"),
}


class Student:
    """A host gives `form`, `id`, `reply`, `ideas`, `choose`, and the ways to come back."""

    def __init__(self, lessons, language="en"):
        self.language, self.rules = language, Rules()
        self.families = [x.id for x in families.of_lessons(lessons, families.families())]

    @property
    def item(self):
        return families.drawn(self.id)

    def button(self, words):
        return self.area.get_by_role("button", name=Phrase(words)[self.language], exact=True)

    def type(self, text):
        self.form.locator("input").fill(text)
        self.button("Check").dblclick()

    def answer(self, rightly):
        item = self.item
        if item["kind"] == "choice":
            self.choose(next(x for x in item["options"] if (x == item["right"]) == rightly))
        else:
            self.type(f"{item['right']:.6f}" if rightly else "-7654")
        expect(self.reply).to_contain_text("✓" if rightly else "✗")
        self.rules.tried(item, rightly)

    def slip(self):
        if self.item["kind"] == "number" and 0.1 < (right := self.item["right"]) < 1:
            self.type(f"{100 * right:.3f}")
            expect(self.reply).to_contain_text("✎")

    def peek(self):
        if self.rules.question_is_new:
            expect(self.form.locator("details")).to_be_hidden()
            self.button("Give up and see the answer").click()
            expect(self.reply).to_contain_text("✗")
            self.rules.tried(self.item, rightly=False)

    def next(self):
        before = self.id
        self.button("Next question").dblclick()
        self.wait_for_other_than(before)
        self.rules.question_is_new = True

    def sees_the_standing_of_the_rules(self):
        standings = [self.rules.standing(family) for family in self.families]
        lines = [f"· {re.escape(WORDS[x][self.language])}" for x in standings]
        held = Phrase("{held} of {total} ideas held.", held=standings.count(3), total=len(lines))
        expect(self.ideas).to_contain_text(re.compile("[^·]*".join(lines)))
        expect(self.area).to_contain_text(held[self.language])
        done = Phrase("You hold every idea, so this practice is done.")[self.language]
        expect(self.area.get_by_text(done)).to_be_visible(visible=set(standings) == {3})

    def practises_to_the_end(self):
        """Wrongly and then rightly at each idea's first question, and rightly after that."""
        while any(self.rules.standing(family) != 3 for family in self.families):
            family = self.id.rpartition(".")[0]
            assert self.rules.standing(family) != 3
            if self.rules.standing(family) is None:
                self.answer(False)
            self.answer(True)
            self.next()
        self.sees_the_standing_of_the_rules()

    def wanders(self, seed, steps):
        dice = random.Random(seed)
        ways = {
            lambda: [self.answer(True), self.next()]: 12,
            lambda: self.answer(True): 2,
            lambda: self.answer(False): 2,
            self.slip: 2,
            self.peek: 1,
            self.next: 1,
            **dict.fromkeys(self.ways_back(), 1),
        }
        walk = [way for way, times in ways.items() for _ in range(times * steps // 24)]
        for way in dice.sample(walk, len(walk)):
            way()
            self.sees_the_standing_of_the_rules()

    def changes_language(self):
        self.language = "ja" if self.language == "en" else "en"
