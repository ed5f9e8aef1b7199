"""What notebooks of earlier releases cannot tell their checks. Frozen: never add to it."""

SHARES = """
    alarms_with_bear bears_with_alarm right_calls right_calls_if_silent winter_precision
    low_precision low_recall high_precision high_recall f_even f_security f_sales
    street_auc street_ap city_recall city_recall_low
    trial_p_value sure_promised sure_bad trial_brier scab_calls_right kinds_f1 apples_f1
    red_recall green_recall belt_precision
""".split()  # noqa: SIM905
LIBRARIES_ALLOWED_IN = {"reported_cost"}
