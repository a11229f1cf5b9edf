"""A table of posterior summaries."""

import pandas as pd


def summarise(draws: pd.DataFrame, level: float) -> pd.DataFrame:
    """Summarise `draws`, which has a named column for each of 1 to 4 parameters, and 5 to 60 rows.

    Return a DataFrame with a row for each parameter, labelled by its name, and these columns, in any order:

    - "mean", and "sd" with the divisor n - 1.
    - "lower" and "upper", the ends of the central interval that holds `level` of the draws. Quantiles are
      interpolated linearly, as numpy and pandas do by default.
    - "sign": "positive" if lower is above 0, "negative" if upper is below 0, and otherwise "unclear".

    >>> summarise(pd.DataFrame({"slope": [1.0, 2.0, 3.0, 4.0, 5.0]}), 0.5).loc["slope"].to_dict()
    {'mean': 3.0, 'sd': 1.58..., 'lower': 2.0, 'upper': 4.0, 'sign': 'positive'}
    """
    lower, upper = draws.quantile((1 - level) / 2), draws.quantile((1 + level) / 2)
    sign = pd.Series("unclear", draws.columns).mask(lower > 0, "positive").mask(upper < 0, "negative")
    return pd.DataFrame({"mean": draws.mean(), "sd": draws.std(), "lower": lower, "upper": upper, "sign": sign})
