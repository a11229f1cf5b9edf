import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("slice_joint_density", "That is the right shape, but it integrates to the region's area, not to 1.")
def not_normalised(x, u, density, low, high, area):
    return float(low <= x <= high and 0 <= u <= density(x))


@mistake("slice_joint_density", "That is the density of u given x. The joint is that times π(x).")
def conditional(x, u, density, low, high, area):
    return (low <= x <= high and 0 <= u <= density(x)) / density(x)


@mistake("slice_joint_density", "Inside the region it returns π(x). Integrating that over u leaves density(x) × π(x).")
def marginal_inside(x, u, density, low, high, area):
    return (low <= x <= high and 0 <= u <= density(x)) * density(x) / area


@mistake("slice_joint_density", "A negative height gets a positive density. The region has a floor as well as a roof.")
def no_floor(x, u, density, low, high, area):
    return (low <= x <= high and u <= density(x)) / area


@mistake("slice_joint_density", "`density` goes on beyond low and high, but the target stops there, and so must f.")
def no_walls(x, u, density, low, high, area):
    return (0 <= u <= density(x)) / area


@mistake("slice_joint_density", "u is compared with density(x) / area. Heights are on the scale of `density` itself.")
def normalised_roof(x, u, density, low, high, area):
    return (low <= x <= high and 0 <= u <= density(x) / area) / area


@correct("slice_joint_density")
def marginal_times_conditional(x, u, density, low, high, area):
    if x < low or x > high or u < 0 or u > density(x):
        return 0
    return density(x) / area * (1 / density(x))


@correct("slice_joint_density")
def with_where(x, u, density, low, high, area):
    return np.where((low < x) & (x < high) & (u > 0) & (u < density(x)), 1 / area, 0.0)
