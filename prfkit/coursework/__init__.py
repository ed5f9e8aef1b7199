"""What a handed-out assignment imports: personal data, and the visible checks."""

from .checks import check_function, check_id, check_letter, check_numbers
from .data import apple_faults, apples, camera_photos, district_counts, emails, pipes, ten_pipes
from .dice import Dice, normal_id
