"""The egg game."""

import ipywidgets as ipw

from .. import datasets
from ..confusion import ConfusionMatrix
from ..plots.eggs import CrackedEgg, Feel, captions
from ..plots.matrices import Matrix
from ..plots.style import settings
from ..text import _
from .canvas import Canvas
from .explorer import Explorer, View, counts_line, metrics_line


def egg_game() -> Explorer:
    """Feel an egg, say boiled or raw, see it cracked, and watch your own tally grow."""
    eggs = datasets.eggs()
    firmness, guesses = eggs.y_score.tolist(), list[bool]()
    with settings():
        canvas = Canvas(8.4, 3.7, "AC;BC", width_ratios=[2.1, 1], height_ratios=[1, 1.9])
        feel, cracked = Feel(canvas.axes[0]), CrackedEgg(canvas.axes[1])
        tally = Matrix(canvas.axes[2], "tp-first", eggs=True)
        canvas.axes[1].set_title(_("The last egg you cracked"))
        canvas.axes[2].set_title(_("Your tally"))
    canvas.let_move(feel.moving, cracked.moving, tally.moving)

    def update() -> View:
        done = len(guesses)
        if done < len(firmness):
            feel.show(firmness[done])
            now = _(
                "Egg {n} of 100 has a firmness of {x}. Boiled or raw?", n=done + 1, x=firmness[done]
            )
        else:
            feel.show(None)
            now = _("The tray is empty. Start again to try another way of guessing.")
        if guesses:
            cm = ConfusionMatrix.from_predictions(eggs.y_true[:done], guesses)
            cracked.show(guesses[-1], bool(eggs.y_true[done - 1]))
            last = " → ".join(captions(guesses[-1], bool(eggs.y_true[done - 1])))
        else:
            cm = ConfusionMatrix(tp=0, fp=0, fn=0, tn=0)
            cracked.clear()
            last = _("No egg is cracked yet.")
        tally.show(cm)
        return canvas, [now, last, counts_line(cm) + (f" · {metrics_line(cm)}" if guesses else "")]

    def say(boiled: bool) -> None:
        if len(guesses) < len(firmness):
            guesses.append(boiled)
        game.refresh()

    def start_again() -> None:
        guesses.clear()
        game.refresh()

    buttons = {
        "boiled": ipw.Button(description=_("Say boiled"), button_style="primary"),
        "raw": ipw.Button(description=_("Say raw"), button_style="primary"),
        "again": ipw.Button(description=_("Start again")),
    }
    buttons["boiled"].on_click(lambda _button: say(True))
    buttons["raw"].on_click(lambda _button: say(False))
    buttons["again"].on_click(lambda _button: start_again())
    game = Explorer(buttons, update, rows=[ipw.HBox(list(buttons.values()))])
    return game
