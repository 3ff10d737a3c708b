package dev.hustings.injection;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.engine.Event;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Links;
import dev.hustings.faults.Target;
import dev.hustings.faults.Verb;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.Optional;
import java.util.function.Predicate;

/** A fault taking effect, or being lifted because its time is up. */
public record Action(Fault fault, boolean lifts) {
    /** How a trace begins the words for the end of a fault. */
    public static final String LIFTED = "end of ";
    /** What happens to the processor, for a fault that acts on one. */
    public Verb verb() {
        if (lifts && fault.verb().actsOnProcessor()) {
            return fault.verb() == Verb.CRASH ? Verb.RESTART : Verb.RESUME;
        }
        return fault.verb();
    }

    /** The processor, for a fault that acts on one. */
    public int position() {
        return ((Target.Processor) fault.target()).position();
    }

    /** The event that the processor must handle ahead of all others, if any. */
    public Optional<Event> event() {
        return Optional.ofNullable(verb() == Verb.CRASH ? Event.CRASH : verb() == Verb.RESTART ? Event.RESTART : null);
    }

    /** This action as a line of a trace. */
    public Entry.Injected entry(long nanos, Lineup lineup) {
        return new Entry.Injected(nanos, (lifts ? LIFTED : "") + fault.spec(lineup.topology()), kind(lineup));
    }

    /** What it counts as against the algorithm's assumptions. Crashes and restarts are counted from the steps. */
    Optional<FaultKind> kind(Lineup lineup) {
        if (fault.verb() == Verb.HEAL && revivesDeadLink(lineup)) {
            return Optional.of(FaultKind.CUT);
        }
        return lifts || event().isPresent() ? Optional.empty() : fault.verb().kind();
    }

    /** The channels that a fault on links acts on. */
    Predicate<Channel> channels(Topology topology) {
        return fault.target() instanceof Links.Listed listed
                ? listed.channels(topology)::contains
                : channel -> LinkTable.spans(fault.target(), channel.from(), topology.receiver(channel));
    }

    private boolean revivesDeadLink(Lineup lineup) {
        Topology topology = lineup.topology();
        Predicate<Channel> healed = channels(topology);
        return lineup.deadLinks().stream().anyMatch(dead -> healed.test(dead) || healed.test(topology.reverse(dead)));
    }
}
