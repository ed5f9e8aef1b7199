"""What a handed-out assignment imports: personal data, and the visible checks."""

from .checks import check_function, check_id, check_letter, check_numbers
from .data import camera_photos, emails
from .dice import Dice, normal_id
from .orchard import apple_faults, apples
from .water import district_counts, pipes, ten_pipes

__all__ = [
    "Dice",
    "apple_faults",
    "apples",
    "camera_photos",
    "check_function",
    "check_id",
    "check_letter",
    "check_numbers",
    "district_counts",
    "emails",
    "normal_id",
    "pipes",
    "ten_pipes",
]
