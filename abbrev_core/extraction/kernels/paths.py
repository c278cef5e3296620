"""Viterbi and forward-backward over a lattice."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.lattice import build_lattice
from abbrev_core.extraction.kernels.tails import note_tail
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import ANCHORED, Grammar, Work

# Leading gaps are cheap, as most windows have one. Within a long form, the first word is taken to
# be matched unless leaving it out is likelier by this many nats.
_ANCHOR_MARGIN = 8.0


@helper
def viterbi(
    window: np.record, count: int, transitions: np.ndarray, emissions: np.ndarray, work: Work
) -> None:
    """For each cell and the state before it, find the best path to the end and its first edge."""
    edges, best, choice = work.edges, work.best, work.choice
    stride = window.short_end - window.short_start + 1
    source = np.uint64((window.end - window.start + 1) * stride - 1)
    for before in range(ANCHORED + 1):
        best[source, before] = transitions[before, op.END]
        choice[source, before] = -1
    for index in range(count):
        edge = edges[index]
        if edge.source != source:
            source = np.uint64(edge.source)
            for before in range(ANCHORED + 1):
                best[source, before] = -np.inf
        onward = emissions[edge.state, edge.operation] + best[edge.target, edge.state]
        onward -= edge.penalty
        for before in range(ANCHORED + 1):
            score = transitions[before, edge.state] + onward
            # Written without a branch, which the processor could not predict.
            so_far, chosen = best[source, before], choice[source, before]
            choice[source, before] = np.int32(index) if score > so_far else chosen
            best[source, before] = score if score > so_far else so_far


@helper
def entry(column: int, stride: int, work: Work) -> int:
    """The row of transitions by which a long form starting at `column` is entered, or -1."""
    alive, best = work.alive, work.best
    cell = column * stride
    if not alive[column] & 1 or best[cell, op.START] == -np.inf:
        return -1
    return ANCHORED if best[cell, ANCHORED] > best[cell, op.START] - _ANCHOR_MARGIN else op.START


@kernel
def best_paths(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    grammar: Grammar,
    transitions: np.ndarray,
    emissions: np.ndarray,
    work: Work,
    scores: np.ndarray,
    bounds: np.ndarray,
    steps: np.ndarray,
) -> None:
    """Align each window whole. A step is a state, an operation, and its end in either form."""
    edges, best, choice = work.edges, work.best, work.choice
    taken = 0
    for index in range(len(windows)):
        window = windows[index]
        stride = window.short_end - window.short_start + 1
        note_tail(codes, kinds, window)
        count = build_lattice(codes, kinds, window, grammar, work)
        viterbi(window, count, transitions, emissions, work)
        before = entry(np.int64(0), stride, work)
        scores[index] = best[0, before] if before >= 0 else -np.inf
        following = choice[0, before] if before >= 0 else -1
        while following >= 0:
            edge = edges[following]
            steps[taken, 0], steps[taken, 1] = edge.state, edge.operation
            steps[taken, 2], steps[taken, 3] = edge.row, edge.column
            taken += 1
            following = choice[edge.target, edge.state]
        bounds[index + 1] = taken


@helper
def _emission(edge: np.record, emissions: np.ndarray) -> float:
    plain = emissions[edge.state, edge.operation]
    return plain * np.exp(-np.float64(edge.penalty)) if edge.penalty else plain


@kernel
def expected_counts(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    grammar: Grammar,
    transitions: np.ndarray,
    emissions: np.ndarray,
    work: Work,
    forward: np.ndarray,
    likelihoods: np.ndarray,
    transition_counts: np.ndarray,
    emission_counts: np.ndarray,
) -> None:
    """The E step. Paths are short enough for plain probabilities; one that underflows is lost."""
    edges, alive, backward = work.edges, work.alive, work.best
    for index in range(len(windows)):
        window = windows[index]
        note_tail(codes, kinds, window)
        count = build_lattice(codes, kinds, window, grammar, work)
        last = (window.end - window.start + 1) * (window.short_end - window.short_start + 1) - 1
        source = last
        for before in range(op.START + 1):
            backward[last, before], forward[last, before] = transitions[before, op.END], 0.0
        for position in range(count):
            edge = edges[position]
            onward = _emission(edge, emissions) * backward[edge.target, edge.state]
            for before in range(op.START + 1):
                if edge.source != source:
                    backward[edge.source, before] = forward[edge.source, before] = 0.0
                backward[edge.source, before] += transitions[before, edge.state] * onward
            source = np.int64(edge.source)
        total = backward[0, op.START] if alive[0] & 1 else 0.0
        likelihoods[index] = total
        if total < 1e-290:
            continue
        forward[0, op.START] = 1.0 / total
        for position in range(count - 1, -1, -1):
            edge = edges[position]
            onward, emission = backward[edge.target, edge.state], _emission(edge, emissions)
            for before in range(op.START + 1):
                mass = forward[edge.source, before] * transitions[before, edge.state]
                mass *= emission
                forward[edge.target, edge.state] += mass
                transition_counts[before, edge.state] += mass * onward
                emission_counts[edge.state, edge.operation] += mass * onward
        for before in range(op.START):
            transition_counts[before, op.END] += forward[last, before] * transitions[before, op.END]
