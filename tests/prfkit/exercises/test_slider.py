"""Lesson 04's check of a slider that the reader wires."""

import pytest
from ipywidgets import fixed, interact, interactive

import prfkit as pk


def wired(threshold, wire=interact):
    return wire(lambda threshold: None, threshold=threshold)


@pytest.mark.parametrize("wire", [interact, interactive])
def test_the_slider_that_was_asked_for_is_right(wire):
    assert pk.check("04.slider", wired((0, 1, 0.05), wire))


@pytest.mark.parametrize(
    ("threshold", "words"),
    [
        ((0, 1), "whole numbers"),
        ((0.0, 1.0), "steps of 0.1"),
        ((0, 2, 0.05), "to 2"),
        ([0, 1, 0.05], "no slider"),
        (fixed(0.5), "no slider"),
    ],
)
def test_another_control_is_told_apart(threshold, words):
    reply = pk.check("04.slider", wired(threshold))
    assert reply.status == "wrong" and words in reply.message


def test_what_is_no_slider_does_not_pass(language):
    statuses = [pk.check("04.slider", answer).status for answer in (..., None, 0.05, wired)]
    assert statuses == ["unattempted", "wrong", "wrong", "wrong"]
