"""A student's folder of exercises: handing it out, remembering progress, handing it in."""
