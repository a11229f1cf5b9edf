"""A table of posterior summaries.

10 points. To see how you are doing: bayeslings check summary
"""

import numpy as np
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

    Inputs: level is from 0.5 to 0.99.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
