"""The hidden test of hw5. It chooses each student's rows as the notebook does."""

import pandas as pd

from course.questions import Answer, Numbers
from prfkit import ConfusionMatrix
from prfkit.coursework import Dice
from prfkit.text import Phrase

EVERYTHING = pd.read_csv("parts.csv")  # up here, a key runs in its own folder


def caught(student_id: str) -> dict[str, Answer]:
    rows = Dice(student_id, "parts").shuffled(range(len(EVERYTHING)))[:150]
    parts = EVERYTHING.iloc[rows]
    cm = ConfusionMatrix.from_predictions(parts["actual"], parts["predicted"], pos_label="defect")
    by_rejects = Phrase("This divides by the parts that the camera rejected.")
    return {"caught": Answer(cm.recall, points=2).naming((cm.precision, by_rejects))}


QUESTIONS = {"q1_caught": Numbers(caught)}
