"""Seeded properties of the pulse decoder, at the default limits of 15 to 150 ms."""

from itertools import accumulate
from random import Random

import pytest

from cabinet.config.devices import Input, PulseAcceptor
from cabinet.hardware.debounce import Edge
from cabinet.hardware.pulse_decoder import PulseDecoder
from cabinet.hardware.pulse_faults import WidthCheck

TRIALS = 500


@pytest.fixture
def random():
    return Random(1)


def decode(spans, tick_ms=None):
    """The line is active for the first span, idle for the next, and so on."""
    decoder, found, ticked_ms = PulseDecoder(False, 15, 150), [], 0
    for index, at_ms in enumerate(accumulate(spans, initial=0)):
        while tick_ms and ticked_ms + tick_ms < at_ms:
            ticked_ms += tick_ms
            found += decoder.settle(ticked_ms)
        found += decoder.feed(Edge(at_ms, index % 2 == 0))
    return found + list(decoder.settle(at_ms + 1000))


def coins(spans):
    return sum(pulse.verdict == "valid" for pulse in decode(spans))


def burst(random, spikes, widths, gaps):
    """Half are regular, as a coil's are, and half are not."""
    if random.random() < 0.5:
        return ([random.uniform(*widths), random.uniform(*gaps)] * spikes)[:-1]
    return [random.uniform(*each) for _ in range(spikes) for each in (widths, gaps)][:-1]


def broken(random, width_ms, breaks):
    lengths = [random.uniform(0.05, 1.9) for _ in range(breaks)]
    active_ms = width_ms - sum(lengths)
    cuts = sorted(random.uniform(0, active_ms) for _ in range(breaks))
    pieces = [end - start for start, end in zip([0, *cuts], [*cuts, active_ms], strict=True)]
    return [span for pair in zip(pieces, [*lengths, 0], strict=True) for span in pair][:-1]


@pytest.mark.parametrize(
    ("spikes", "widths", "gaps"),
    [
        ((1, 40), (0.01, 7.4), (0.01, 3)),
        ((1, 40), (0.01, 7.4), (0.01, 200)),
        ((1, 40), (0.01, 14.9), (2, 200)),
        ((4, 40), (2, 14.9), (0.01, 3)),
        ((4, 40), (2, 14.9), (0.01, 11.9)),
        ((4, 40), (15, 29.9), (0.01, 11.9)),
        ((4, 40), (15, 150), (2, 11.9)),
    ],
)
def test_no_burst_earns(random, spikes, widths, gaps):
    for _ in range(TRIALS):
        spans = burst(random, random.randint(*spikes), widths, gaps)
        assert coins(spans) == 0, spans


def test_every_spike_is_accounted_for(random):
    for _ in range(TRIALS):
        spikes = random.randint(1, 40)
        spans = burst(random, spikes, (2, 7.4), (0.01, 30))
        assert sum(pulse.parts for pulse in decode(spans)) == spikes, spans


def test_each_pulse_with_two_short_breaks_is_one_coin(random):
    for _ in range(TRIALS):
        pulses, spans = random.randint(1, 20), []
        for _ in range(pulses):
            spans += broken(random, random.uniform(28, 150), random.randint(0, 2))
            spans.append(random.uniform(12, 300))
        assert coins(spans[:-1]) == pulses, spans


def test_each_pulse_is_one_coin_though_bursts_fill_the_gaps(random):
    for _ in range(TRIALS):
        pulses, spans = random.randint(1, 10), []
        for _ in range(pulses):
            spans += burst(random, random.randint(12, 20), (0.1, 14.9), (2.1, 11))
            spans += [random.uniform(2, 20), random.uniform(15, 150), random.uniform(2, 20)]
        assert coins(spans[:-1]) == pulses, spans


def test_a_broken_pulse_that_is_too_wide_earns_nothing():
    assert [pulse[1:3] for pulse in decode([100, 3, 100])] == [(203, "too wide")]


def test_the_verdicts_do_not_depend_on_when_the_loop_looks(random):
    for _ in range(TRIALS // 5):
        spans = [random.expovariate(1 / 10) for _ in range(41)]
        assert decode(spans) == decode(spans, 0.7) == decode(spans, 16.7), spans


@pytest.mark.parametrize("widths", [(2, 14.9), (5, 7.9), (151, 1000)])
def test_pulses_of_random_widths_are_no_fault(random, widths):
    check = WidthCheck("pulse_acceptor", PulseAcceptor(signal=Input(pin=17), pulse_cents=5))
    pulses = decode([each for _ in range(5000) for each in (random.uniform(*widths), 300)][:-1])
    assert (len(pulses), any(map(check.fault, pulses))) == (5000, False)
