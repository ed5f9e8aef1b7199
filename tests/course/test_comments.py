"""What of a marker's comment reaches the student, and in what form."""

from html import unescape

import pytest

from course.grading.gradebook.comments import closed, to_send, withheld
from course.publishing.markup import DOLLAR, for_notebook, for_page

RELEASED = "[OLD] This was written on earlier work. Delete this line to send it.\nToo short."


@pytest.mark.parametrize("old", [withheld("Too short."), closed(RELEASED)])
def test_only_the_old_part_of_a_comment_is_withheld(old):
    assert to_send(old) == to_send(RELEASED) == "" and withheld(old) == closed(old) == old
    for box in f"{old}Better.", f"{old.strip()} Better.", f"Better.\n{old}":
        assert to_send(box) == "Better."
        again = withheld(box)
        assert to_send(again) == "" and again.count("Too short.") == again.count("Better.") == 1
    assert to_send(old.split("\n", 1)[1]) == "Too short."


def test_maths_is_typeset():
    page = unescape(for_page(r"Use $\frac{TP}{TP+FP}$, as $$2\beta < 1$$"))
    assert "<mfrac>" in page and "β" in page and 'display="block"' in page and "$" not in page
    assert r"$a\lt b$" in for_notebook("So $a<b$.").replace(DOLLAR, "$")


@pytest.mark.parametrize("render", [for_page, for_notebook])
def test_money_is_not_maths_and_maths_is_not_html(render):
    for text in "It costs $5 or $6.", "From $5-$6.", "From 5$ to 6$.":
        assert render(text) == f"<p>{text}</p>\n"
    page = render(r"$\text{<img src=x>}$ $\href{javascript:x}{a}$ $\left( <img>$")
    assert "<img" not in page and "href=" not in page


def test_a_broken_formula_is_shown_as_it_was_typed():
    assert r"<code>\left( x^</code>" in for_page(r"$\left( x^$")
