"""Shrinks sources while each keeps its kind of fault."""
from collections.abc import Generator

from judge import Judge, get_kind
from mutate import TOKEN

MAX_TRIALS = 120
Span = tuple[int, int]


def _find_spans(source: str) -> list[Span]:
    """The statements, declarations and members, largest first."""
    starts, spans = [source.index("\n") + 1], []
    for token in TOKEN.finditer(source, starts[0]):
        if token[0] == "{":
            starts.append(token.end())
        elif token[0] == "}" and len(starts) > 1:
            starts.pop()
        if token[0] == ";" or (token[0] == "}" and not source[token.end():token.end() + 9].lstrip().startswith(";")):
            spans.append((starts[-1], token.end()))
            starts[-1] = token.end()
    return sorted(spans, key=lambda span: span[0] - span[1])


def _remove(source: str, spans: list[Span]) -> str:
    parts, at = [], 0
    for start, end in sorted(spans):
        parts.append(source[at:start])
        at = max(at, end)
    return "".join(parts) + source[at:]


def _shrink(source: str) -> Generator[list[str], list[bool], str]:
    """Yields trials, and is told which of them still fail."""
    while True:
        spans = _find_spans(source)[:MAX_TRIALS]
        fails = yield [_remove(source, [span]) for span in spans]
        idle = [span for span, still in zip(spans, fails) if still]
        if not idle:
            return source
        trials = [_remove(source, idle[:max(1, len(idle) >> halvings)]) for halvings in range(len(idle).bit_length())]
        fails = yield trials
        if not any(fails):
            return source
        source = trials[fails.index(True)]


def reduce_all(sources: dict[str, str], judge: Judge) -> dict[str, str]:
    """`sources` are by kind of fault. They share each batch, since the validator is slow to start."""
    searches = {kind: _shrink(source) for kind, source in sources.items()}
    trials = {kind: next(search) for kind, search in searches.items()}
    reduced = {}
    while trials:
        faults = iter(judge.find_faults([trial for own in trials.values() for trial in own]))
        for kind, own in list(trials.items()):
            try:
                trials[kind] = searches[kind].send([bool(fault) and get_kind(fault) == kind
                                                    for _, fault in zip(own, faults)])
            except StopIteration as end:
                reduced[kind] = end.value
                del trials[kind]
    return reduced
