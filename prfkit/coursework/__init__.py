"""What a handed-out assignment imports: personal data, and the visible checks."""

from .checks import check_function, check_id, check_letter, check_numbers
from .data import Dice, camera_photos, district_counts, emails, normal_id, pipes, ten_pipes

__all__ = [
    "Dice",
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
