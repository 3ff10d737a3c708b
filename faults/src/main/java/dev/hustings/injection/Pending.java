package dev.hustings.injection;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Target;
import dev.hustings.faults.Trigger;
import dev.hustings.protocol.Heartbeat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The part of a fault plan that has yet to take effect. Immutable, so that the checker can keep it in a state.
 *
 * @param timed in order of their times
 */
public record Pending(List<Timed> timed, List<Counting> counting) {
    /** An action that waits for a time. */
    public record Timed(long dueNanos, Action action) {}

    /** A fault that waits for this many more messages or outputs. */
    public record Counting(int remaining, Fault fault) {}

    /** The actions that are due now, and what is pending after them. */
    public record Progress(List<Action> due, Pending rest) {}

    /** The faults that take effect at the start, and the rest. */
    public static Progress start(List<Fault> plan) {
        List<Fault> immediate = new ArrayList<>();
        List<Timed> timed = new ArrayList<>();
        List<Counting> counting = new ArrayList<>();
        for (Fault fault : plan) {
            if (fault.trigger() instanceof Trigger.AtTime at) {
                timed.add(new Timed(at.time().toNanos(), new Action(fault, false)));
            } else if (fault.trigger() instanceof Trigger.AfterMessages after) {
                counting.add(new Counting(after.count(), fault));
            } else if (fault.trigger() instanceof Trigger.AfterOutputs after) {
                counting.add(new Counting(after.count(), fault));
            } else {
                immediate.add(fault);
            }
        }
        timed.sort(Comparator.comparingLong(Timed::dueNanos));
        return new Pending(timed, counting).fire(immediate, 0);
    }

    public boolean countsMessages() {
        return counting.stream().anyMatch(waiting -> waiting.fault().trigger() instanceof Trigger.AfterMessages);
    }

    public long nextDueNanos() {
        return timed.isEmpty() ? Long.MAX_VALUE : timed.get(0).dueNanos();
    }

    /** The first timed action comes due. */
    public Progress tick() {
        Timed first = timed.get(0);
        var rest = new Pending(List.copyOf(timed.subList(1, timed.size())), counting);
        return first.action().lifts()
                ? new Progress(List.of(first.action()), rest)
                : rest.fire(List.of(first.action().fault()), first.dueNanos());
    }

    public Progress sent(int source, Object message, long nanos) {
        return count(
                source,
                nanos,
                trigger -> trigger instanceof Trigger.AfterMessages after
                        && (after.filter() instanceof Filter.Any
                                ? !(message instanceof Heartbeat)
                                : after.filter().accepts(message)));
    }

    public Progress output(int source, Object output, long nanos) {
        return count(
                source,
                nanos,
                trigger -> trigger instanceof Trigger.AfterOutputs after
                        && after.filter().accepts(output));
    }

    /** These faults take effect now; those that last only for a time leave their end pending. */
    public Progress fire(List<Fault> faults, long nanos) {
        List<Timed> later = new ArrayList<>(timed);
        for (Fault fault : faults) {
            fault.duration().ifPresent(span -> later.add(new Timed(nanos + span.toNanos(), new Action(fault, true))));
        }
        later.sort(Comparator.comparingLong(Timed::dueNanos));
        return new Progress(
                faults.stream().map(fault -> new Action(fault, false)).toList(), new Pending(later, counting));
    }

    private Progress count(int source, long nanos, Predicate<Trigger> counts) {
        List<Counting> waiting = new ArrayList<>(counting.size());
        List<Fault> due = new ArrayList<>();
        for (Counting entry : counting) {
            Fault fault = entry.fault();
            if (!counts.test(fault.trigger())) {
                waiting.add(entry);
            } else if (entry.remaining() > 1) {
                waiting.add(new Counting(entry.remaining() - 1, fault));
            } else {
                boolean atSource = fault.target().equals(new Target.Processor(Faults.SOURCE));
                due.add(atSource ? fault.on(new Target.Processor(source)) : fault);
            }
        }
        var rest = new Pending(timed, waiting);
        return due.isEmpty() ? new Progress(List.of(), rest) : rest.fire(due, nanos);
    }
}
