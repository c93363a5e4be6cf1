"""The wait for a verdict. The worst answer is one that no edit mends, since every search then runs to its end."""

import ast

from benchmarks.timing import median_time, ms, table
from lecturekit import exercises
from lecturekit.checking import Exercise, carrying, record


def hopeless(blank: Exercise) -> str:
    """The key with two unrelated faults: one in its first argument, and one in its result."""
    definition = ast.parse(blank.source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first, result = definition.args.args[0].arg, ast.unparse(definition.body[-1]).removeprefix("return ")
    definition.body[:1] = ast.parse(f"{first} = np.tanh({first}) + {first}").body
    definition.body[-1:] = ast.parse(f"return [{result}, 7]").body
    return ast.unparse(definition)


def report() -> None:
    record.current = record.Record()
    blanks = [each for each in vars(exercises).values() if isinstance(each, Exercise)]

    def wait(blank: Exercise, source: str) -> float:
        function = carrying.load(source, blank.reference.__name__)
        function.__globals__.update(blank.reference.__globals__ | function.__globals__)
        return median_time(lambda: blank.check(function))

    rows = []
    for answer, source in {
        "the key, typed out": lambda blank: blank.source,
        "one that no edit mends": hopeless,
    }.items():
        waits = sorted((wait(blank, source(blank)), blank.name) for blank in blanks)
        rows.append([answer, ms(waits[len(waits) // 2][0]), f"{ms(waits[-1][0])} ({waits[-1][1]})"])
    table(["Answer", "Median blank", "Slowest"], rows)
