"""Choose the sentence for an exception. A rule speaks only where the error and the code together prove it right."""

import ast
import re
from collections.abc import Callable, Sequence

from grader.feedback.cause import Cause
from grader.feedback.code import StudentCode, called_name
from grader.feedback.errors.names import rebound_name, undefined_name, unset_local
from grader.feedback.errors.raised import RaisedError
from grader.sandbox.wire import CodeFailure

_AN_INDEX = "Python counts from 0, so the last of n items has index n - 1, and `range(n)` stops there."

# The line that raised is at fault in these.
_ON_THE_LINE = {
    r"operand type\(s\) for \^|ufunc 'bitwise_xor'": "In Python ^ is not a power, as it is in R. Write ** instead.",
    r"operand type\(s\) for [&|]|ufunc 'bitwise_(and|or)'": (
        "& and | are applied before comparisons. Put brackets round each comparison: `(x > 0) & (x < 1)`."
    ),
    r"truth value of an array with more than one": (
        "A whole array stands where one True or False is needed, as in `if`, `and`, `or`, `max` or `min`. "
        "Use np.where, &, |, np.maximum or np.minimum for each element, or .any() or .all() for one answer."
    ),
    r"'numpy.ndarray' object has no attribute '(append|extend|insert|pop|remove)'": (
        "An array has a fixed length, and no `append` or the like. Collect values in a list, and turn that into an "
        "array at the end; or make the whole array first, and fill it in."
    ),
    r"'numpy.ndarray' object has no attribute '(len|length|count|index)'": (
        "An array has no such method. Its length is `len(x)`; `(x == value).sum()` counts, and np.flatnonzero finds."
    ),
    r"'numpy.ndarray' object has no attribute '(median|quantile|log|exp|sqrt|abs)'": (
        "That is a function of numpy, and not a method of an array: write `np.median(x)`, not `x.median()`."
    ),
    r"'(list|tuple)' object has no attribute '(sum|mean|std|var|shape|size|T|max|min|cumsum|reshape|astype)'": (
        "That works on an array, and this is a plain list or tuple. Convert it first, with np.array(...)."
    ),
    r"Generator' object has no attribute": (
        "`rng` has no method of that name. It has, among others, random, uniform, normal, integers, choice, gamma, "
        "beta, exponential, poisson and binomial."
    ),
    r"'(builtin_function_or_method|function|method|numpy.ufunc)' object is not subscriptable": (
        "A function is followed by square brackets. Call it with round ones: `f(x)`, or `np.array([1, 2])`."
    ),
    r"'numpy.ndarray' object is not callable|'(list|tuple|dict)' object is not callable": (
        "An array or a list is followed by round brackets. Index it with square ones, `x[i]`; to multiply, write the *."
    ),
    r"'(int|float|numpy.(float|int)\d+)' object is not callable": (
        "A number is followed by round brackets, as if it were a function. To multiply, write the *: `a * (b + c)`. "
        "An array's `size` takes no brackets."
    ),
    r"'module' object is not callable": "That name is a module. Call a function in it, as in `random.random()`.",
    r"'(int|float|numpy.(float|int)\d+)' object is not iterable": (
        "A single number stands where a sequence is needed. To repeat n times, write `for i in range(n)`."
    ),
    r"'tuple' object does not support item assignment": (
        "A tuple can't be changed. Unpack it into variables, or copy it with `list(...)` or np.array(...)."
    ),
    r"list assignment index out of range": (
        "A list does not grow when you assign past its end, as a vector does in R. Use `append`, or make it long "
        "enough first; the last of n items has index n - 1."
    ),
    r"list indices must be integers or slices, not tuple": (
        "`x[i, j]` works on an array, and this is a list. Write `x[i][j]`, or convert it with np.array(...)."
    ),
    r"Integers to negative integer powers": "numpy won't raise integers to a negative power. Make the base a float.",
    r"Cannot cast ufunc '\w+' output from dtype\('float": (
        "An array of integers can't take fractions in place. Write `x = x / y` rather than `x /= y` (and likewise "
        "for += and *=), or start from an array of floats."
    ),
    r"^NotImplementedError$": "The stub's `raise NotImplementedError` is still there, and was reached. Delete it.",
    r"^EOFError|reading from stdin": "A check can't answer `input()`. Use the function's arguments.",
    r"^(FileNotFoundError|OSError: .* not found)": (
        "Checks run in an empty folder, with only a copy of your code, so they can't read a data file even if it is "
        "there for you. Use the data that is passed in as an argument."
    ),
}

# In these, the mistake may have been made on an earlier line.
_ANYWHERE = {
    r"^IndexError: index (\d+) is out of bounds for axis \d+ with size \1$": f"An index is one too high. {_AN_INDEX}",
    r"^IndexError: (index \d+ is out of bounds|(list|tuple) index out of range)": (
        f"An index is past the end. {_AN_INDEX}"
    ),
    r"only integers, slices|indices must be integers|arrays used as indices must be of integer": (
        "An index must be an integer, and this one is not, even if it looks whole, as 2.0 does. "
        "/, np.floor and np.zeros give floats: use //, int(...) or `dtype=int`."
    ),
    r"float\d*' object cannot be interpreted as an integer|expected a sequence of integers or a single integer": (
        "A count or a size must be an integer, and this one is not, even if it looks whole, as 2.0 does. "
        "/ and np.floor give floats: use // or int(...)."
    ),
    r"'numpy.ndarray' object cannot be interpreted as an integer|only integer scalar arrays can be converted": (
        "A whole array stands where one integer is needed. Its length is `len(x)`; and a list, unlike an array, "
        "takes only one index at a time."
    ),
    r"'tuple' object cannot be interpreted as an integer": (
        "A tuple stands where one integer is needed. An array's `shape` is a tuple; its length is `len(x)`."
    ),
    r"only (length-1|size-1|0-dimensional) arrays can be converted": (
        "A whole array stands where one number is needed. `float` and the functions of `math` take one number; "
        "numpy's, such as np.log and np.exp, take arrays."
    ),
    r"too many indices for array": "There are more indices than the array has dimensions. Print its `shape`.",
    r"invalid index to scalar|'(int|float)' object is not subscriptable|type '(int|float|numpy.\w+)' has no len": (
        "A single number is used as if it were an array. In Python, unlike R, it has no length and takes no index."
    ),
    r"operand type\(s\) for .*'list'|can only concatenate list|not supported between .*'list'|unary -: 'list'"
    r"|can't multiply sequence by non-int": (
        "Arithmetic on a list or a tuple does not work element by element. Make it an array first, with np.array(...)."
    ),
    r"(operand type\(s\) for .*'|argument 0 of type |real number, not '?)(builtin_func|function|method|functools)": (
        "A function is used as if it were a number. Call it, with round brackets: `x.mean()`, not `x.mean`."
    ),
    r"not supported between .*'(builtin_function_or_method|function|method|functools.partial)'": (
        "A function is compared as if it were a number. Call it, with round brackets: `rng.random()`."
    ),
    r"operand type\(s\) for .*_frozen'|argument 0 of type \w+_frozen": (
        "A call such as `stats.beta(a, b)` makes a distribution, not a number. Numbers come from its methods, such "
        "as `pdf`; the Beta and Gamma functions are in scipy.special."
    ),
    r"OptimizeResult": "An optimiser returns a whole report. The best point is its `.x`.",
    r"'NoneType'": (
        "A value is None. Is a `return` missing? None also comes back from `sort`, `append` and `shuffle`, which "
        "work in place."
    ),
    r"could not be broadcast together|could not broadcast input|shape mismatch|matmul: .* mismatch|not aligned": (
        "Two arrays have shapes that don't fit together. numpy never recycles the shorter one, as R does. "
        "Print the `shape` of each."
    ),
    r"setting an array element with a sequence": (
        "Several numbers are put where one number goes, or an array's rows have different lengths."
    ),
    r"AxisError|axis -?\d+ is out of bounds": "The array has no such axis. Axes count from 0: a table has 0 and 1.",
    r"(too many|not enough) values to unpack|cannot unpack non-iterable": (
        "The number of names on the left of the = is not the number of values on its right."
    ),
    r"[Pp]robabilities do not sum to 1|sum\(pvals\[:-1\]\) > 1": (
        "The probabilities don't add up to 1. numpy does not rescale weights, as R does: divide them by their sum."
    ),
    r"[Pp]robabilities contain NaN|cannot convert float NaN": (
        "A value is NaN (not a number), which comes from 0/0, inf - inf, or the log or root of a negative number."
    ),
    r"^ValueError: p <=? 0, p > 1|[Pp]robabilities are not non-negative": (
        "A probability that is passed to `rng` is outside the range that it allows, or is NaN. Print it."
    ),
    r"^ValueError: (scale|shape|lam|alpha|a|b) <=? 0": (
        "A parameter that is passed to `rng` must be positive, and is not. Print it."
    ),
    r"a and p must have same size": "`choice` needs one probability for each item that it chooses from.",
    r"larger sample than population": "It draws without replacement, and asks for more items than there are.",
    r"math domain error|expected a (positive|nonnegative) input": (
        "A function of `math` got a value that it is not defined for, such as the log of 0 or of a negative number."
    ),
    r"^OverflowError: (math range|int too large|integer division result|\(34)": (
        "A number grew too large for a float, which stops near 1e308. "
        "Work with logarithms (math.lgamma for a factorial), and take exp only at the end."
    ),
    r"^ZeroDivisionError": "A denominator is exactly 0 for this input, by itself or because it underflowed.",
    r"^RecursionError": "A function calls itself too deeply, or without end. Use a loop.",
}

_R_SYNTAX = {
    r"<-": "Python assigns with =, not with <-.",
    r"%\*%": "In Python the matrix product is @, not %*%.",
    r"&&|\|\||!(?!=)": "Python writes `and`, `or` and `not` for R's &&, || and !.",
    r"\belse\s+if\b": "Python writes `elif` for `else if`.",
    r"\bin\s+\w+\s*:\s*\w": "Python has no `1:n`. Write `for i in range(n):`, which counts from 0 to n - 1.",
    r"\{\s*$|^\s*\}": "Python marks a block with a colon and indentation, not with braces.",
    r"^\s*(if|elif|while)\b[^=]*[^=!<>]=[^=]": "One = assigns. To compare, write ==.",
    r"^\s*(if|elif|else|for|while|def)\b[^:]*$": "This line must end with a colon.",
    r"\blambda\s*[=,)*/+-]": "`lambda` is a word of Python's own, and can't name a variable. Use `lam`.",
    r"(?<![\w.])\d+\.?\d*(?![eEjx_])[A-Za-z]": "To multiply, write the *: `2 * x`, not `2x`.",
}
_REDUCTIONS = ("sum", "mean", "max", "min", "std", "var", "prod", "logsumexp", "norm")
_SHAPED = ("zeros", "ones", "empty", "random", "standard_normal")
_JOINING = ("concatenate", "hstack", "vstack", "column_stack", "stack")


def cause_of_failure(
    raised: CodeFailure | None, text_of: Callable[[str], str], options: Sequence[str] = ()
) -> Cause | None:
    """The cause of what a child reported. Its place is in the file of the last frame, whose text `text_of` gives."""
    if not (raised and raised.kind == "exception" and raised.frames):
        return None
    path, line = raised.frames[-1]
    return cause_of(RaisedError(raised.text, StudentCode(text_of(path)), line, options))


def cause_of(error: RaisedError) -> Cause | None:
    """The cause of an exception, if it is one that we know."""
    rules = (_syntax, undefined_name, unset_local, rebound_name, _misused, _keepdims, _arguments, _missing)
    for rule in rules:
        if cause := rule(error):
            return cause
    for pattern, sentence in _ON_THE_LINE.items():
        if error.says(pattern):
            return error.cause(sentence)
    return next((Cause(sentence) for pattern, sentence in _ANYWHERE.items() if error.says(pattern)), None)


def _syntax(error: RaisedError) -> Cause | None:
    if error.says(r"^(IndentationError|TabError)"):
        return error.cause("The lines of one block must start in the same column, further in than the line with its :.")
    if not error.says(r"^SyntaxError"):
        return None
    code = error.code.whole_line(error.line).expression.partition("#")[0]
    if error.says(r"was never closed|unmatched|does not match opening"):
        return error.cause("A bracket on this line has no partner.")
    known = (sentence for pattern, sentence in _R_SYNTAX.items() if re.search(pattern, code))
    return error.cause(next(known, "Python can't read this line, so the function was never defined."))


def _misused(error: RaisedError) -> Cause | None:
    """A function or an attribute of numpy that is used in a way that only looks right."""
    in_pieces = error.says(
        r"as a data type|Field elements must be|data type .* not understood|positional arguments? but"
    )
    for call in error.calls():
        name, written, count = called_name(call), ast.unparse(call.func), len(call.args)
        if in_pieces and count > 1 and name in _SHAPED:
            sentence = f"A shape is one argument, in its own brackets: `{written}((rows, columns))`."
        elif in_pieces and count > 1 and name == "array":
            sentence = "np.array takes one list, unlike R's c(): write `np.array([a, b])`."
        elif count > 1 and name in _JOINING and error.says(r"^TypeError") and not _is_axis(call.args[1]):
            sentence = f"`{written}` takes one list of arrays: `{written}([a, b])`."
        elif name in ("shape", "size", "ndim", "T") and not count and error.says(r"object is not callable"):
            sentence = f"An array's `{name}` is not a function. Write it without the round brackets."
        elif name == "choice" and count > 2 and error.says(r"truth value of an array"):
            sentence = "The third argument of `choice` is `replace`. Give the probabilities by name, as `p=...`."
        elif written in ("sum", "min", "max") and error.says(r"keyword argument") and "axis=" in ast.unparse(call):
            sentence = f"Python's own `{name}` has no `axis`. Use numpy's: np.{name}."
        else:
            continue
        return error.cause(sentence, call)
    return None


def _is_axis(node: ast.expr) -> bool:
    return ast.unparse(node) in ("0", "1", "-1", "None", "axis")


def _keepdims(error: RaisedError) -> Cause | None:
    """A table meets one number for each of its rows, which numpy lines up with the columns."""
    if not error.says(r"broadcast together with shapes (\((\d+),\d+\) \(\2,\)|\((\d+),\) \(\3,\d+\))"):
        return None
    operands = [side for node in error.nodes if isinstance(node, ast.BinOp) for side in (node.left, node.right)]
    if isinstance(error.statement, ast.AugAssign):
        operands.append(error.statement.value)
    for value in (value for operand in operands for value in error.values_of(operand)):
        if called_name(value) in _REDUCTIONS and re.search(r"[(=, ](1|-1)\)$", ast.unparse(value)):
            sentence = (
                "Reducing along the rows drops that axis, so numpy lines the result up with the columns. "
                "Keep it as a column with `keepdims=True`."
            )
            return error.cause(sentence, value)
    return None


def _arguments(error: RaisedError) -> Cause | None:
    """A call that does not fit the function that it calls."""
    if not error.says(r"^TypeError"):
        return None
    if said := error.says(r"unexpected keyword argument '(\w+)'"):
        for call in error.calls():
            if any(keyword.arg == said[1] for keyword in call.keywords):
                advice = " numpy and scipy take a `scale`, which is 1 / rate." if said[1] == "rate" else ""
                return error.cause(f"`{ast.unparse(call.func)}` has no argument called `{said[1]}`.{advice}", call)
    said = error.says(r"(\w+)>?\(\) (missing \d+ required|takes .* (was|were|\d+) given|takes at|got multiple values)")
    if not said:
        return None
    wrong = next(error.calls(said[1]), None)  # none, if the function was passed in under another name
    called = f"`{ast.unparse(wrong.func)}`" if wrong else "A function"
    if error.says(r"missing 1 required .*'rng'$"):
        return error.cause(f"{called} is called without `rng`. Pass it on: each function that draws needs it.", wrong)
    return error.cause(f"{called} is called with the wrong number of arguments. Check what it takes.", wrong)


def _missing(error: RaisedError) -> Cause | None:
    """Something that a library does not have."""
    if said := error.says(r"^AttributeError: (module '[\w.]+'|'\w+_(gen|frozen)' object) has no attribute '(\w+)'"):
        for node in error.nodes:
            if isinstance(node, ast.Attribute) and node.attr == said[3]:
                holder = ast.unparse(node.value)
                return error.cause(f"`{holder}` has nothing called `{node.attr}`. Look the name up in its docs.", node)
    return None
