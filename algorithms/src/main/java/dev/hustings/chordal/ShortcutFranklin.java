package dev.hustings.chordal;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import org.pcollections.ConsPStack;
import org.pcollections.PStack;

/**
 * The algorithm A of Mans and Santoro's section 3, for a ring without failures: Franklin's election, in which probes
 * take chords over processors that dropped out in earlier stages. At most half the candidates survive a stage. On a
 * complete graph every gap is one hop, so all stages together send fewer than 6n messages. Only the winner outputs.
 */
final class ShortcutFranklin implements Protocol<ShortcutFranklin.State, ShortcutFranklin.Probe, Leader> {
    sealed interface State {
        Gaps gaps();
    }

    /** Holds the probes that have ended here: one of its stage, and any of the next, which chords let overtake. */
    record Candidate(int stage, Gaps gaps, PStack<Probe> waiting) implements State {}

    record Relay(Gaps gaps) implements State {}

    /** The distances to the nearest candidates of the last stage that this processor completed. */
    record Gaps(int ahead, int behind) {}

    /**
     * A candidate's id on its way to the next candidate.
     *
     * @param travelled how far it will have come when it reaches the end of the gap that it is crossing
     * @param left how much of that gap remains
     */
    record Probe(int stage, long id, boolean forward, int travelled, int left) {}

    private final Chords chords;

    ShortcutFranklin(Chords chords) {
        this.chords = chords;
    }

    @Override
    public State start(Self self, Effects<Probe, Leader> effects) {
        var neighbours = new Gaps(1, 1);
        if (chords.ringSize() == 1) {
            effects.output(new Leader(self.id()));
            return new Relay(neighbours);
        }
        return stand(0, neighbours, effects);
    }

    @Override
    public State receive(State state, Port from, Probe probe, Effects<Probe, Leader> effects) {
        if (probe.left() > 0) {
            hop(probe, probe.travelled(), probe.left(), effects);
            return state;
        }
        return arrive(state, probe, effects);
    }

    private State arrive(State state, Probe probe, Effects<Probe, Leader> effects) {
        if (!(state instanceof Candidate me)) {
            cross(state.gaps(), probe, effects);
            return state;
        }
        if (probe.id() == effects.self().id()) {
            effects.output(new Leader(probe.id()));
            return me;
        }
        for (Probe other : me.waiting()) {
            if (probe.stage() == me.stage() && other.stage() == me.stage()) {
                State next = probe.forward() ? compare(other, probe, effects) : compare(probe, other, effects);
                for (Probe early : me.waiting().minus(other)) {
                    next = arrive(next, early, effects);
                }
                return next;
            }
        }
        return new Candidate(me.stage(), me.gaps(), me.waiting().plus(probe));
    }

    private State compare(Probe fromAhead, Probe fromBehind, Effects<Probe, Leader> effects) {
        var gaps = new Gaps(fromAhead.travelled(), fromBehind.travelled());
        return effects.self().id() > Math.max(fromAhead.id(), fromBehind.id())
                ? stand(fromAhead.stage() + 1, gaps, effects)
                : new Relay(gaps);
    }

    private Candidate stand(int stage, Gaps gaps, Effects<Probe, Leader> effects) {
        long id = effects.self().id();
        cross(gaps, new Probe(stage, id, true, 0, 0), effects);
        cross(gaps, new Probe(stage, id, false, 0, 0), effects);
        return new Candidate(stage, gaps, ConsPStack.empty());
    }

    private void cross(Gaps gaps, Probe probe, Effects<Probe, Leader> effects) {
        int gap = probe.forward() ? gaps.ahead() : gaps.behind();
        hop(probe, probe.travelled() + gap, gap, effects);
    }

    private void hop(Probe probe, int travelled, int left, Effects<Probe, Leader> effects) {
        int length = chords.longestWithin(left);
        effects.send(
                chords.portTo(probe.forward() ? length : -length),
                new Probe(probe.stage(), probe.id(), probe.forward(), travelled, left - length));
    }
}
