package dev.hustings.injection;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Target;
import dev.hustings.faults.Trigger;
import dev.hustings.protocol.Heartbeat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The part of a fault plan that has yet to take effect. Immutable, so that the checker can keep it in a state. */
public record Pending(Timetable timed, List<Counter> counting) {
    static final Pending NOTHING = new Pending(Timetable.EMPTY, List.of());

    /** The actions that are due now, and what is pending after them. */
    public record Progress(List<Action> due, Pending rest) {}

    /**
     * All the faults that count the same messages or outputs, so that a step costs no more for a long plan.
     *
     * @param waiting by ascending count; never empty
     */
    public record Counter(Counted counted, int seen, List<Waiting> waiting) {}

    /** Some of the messages, or else some of the outputs. */
    public record Counted(boolean messages, Filter filter) {
        boolean takes(boolean isMessage, Object value) {
            boolean skipsHeartbeats = messages && filter instanceof Filter.Any;
            return messages == isMessage && (skipsHeartbeats ? !(value instanceof Heartbeat) : filter.accepts(value));
        }
    }

    /** A fault with the count that it waits for, and its place in the plan. */
    public record Waiting(int count, int place, Fault fault) {}

    /** The faults that take effect at the start, and the rest. */
    public static Progress start(List<Fault> plan) {
        List<Fault> immediate = new ArrayList<>();
        Timetable timed = Timetable.EMPTY;
        Map<Counted, List<Waiting>> counts = new LinkedHashMap<>();
        for (int place = 0; place < plan.size(); place++) {
            Fault fault = plan.get(place);
            if (fault.trigger() instanceof Trigger.AtTime at) {
                timed = timed.plus(at.time().toNanos(), new Action(fault, false));
            } else if (fault.trigger() instanceof Trigger.AfterMessages after) {
                counts.computeIfAbsent(new Counted(true, after.filter()), unused -> new ArrayList<>())
                        .add(new Waiting(after.count(), place, fault));
            } else if (fault.trigger() instanceof Trigger.AfterOutputs after) {
                counts.computeIfAbsent(new Counted(false, after.filter()), unused -> new ArrayList<>())
                        .add(new Waiting(after.count(), place, fault));
            } else {
                immediate.add(fault);
            }
        }
        List<Counter> counting = new ArrayList<>();
        counts.forEach((counted, waiting) -> {
            waiting.sort(Comparator.comparingInt(Waiting::count));
            counting.add(new Counter(counted, 0, List.copyOf(waiting)));
        });
        return new Pending(timed, counting).fire(immediate, 0);
    }

    public boolean countsMessages() {
        for (Counter counter : counting) {
            if (counter.counted.messages) {
                return true;
            }
        }
        return false;
    }

    /** The faults that still wait for their count, in the order of the plan. */
    public List<Fault> untriggered() {
        return inPlanOrder(counting.stream().flatMap(counter -> counter.waiting.stream()))
                .toList();
    }

    public long nextDueNanos() {
        return timed.isEmpty() ? Long.MAX_VALUE : timed.first().dueNanos();
    }

    /** The first timed action comes due. */
    public Progress tick() {
        Timetable.Timed first = timed.first();
        var rest = new Pending(timed.rest(), counting);
        return first.action().lifts()
                ? new Progress(List.of(first.action()), rest)
                : rest.fire(List.of(first.action().fault()), first.dueNanos());
    }

    public Progress sent(int source, Object message, long nanos) {
        return count(source, true, message, nanos);
    }

    public Progress output(int source, Object output, long nanos) {
        return count(source, false, output, nanos);
    }

    /** These faults take effect now; those that last only for a time leave their end pending. */
    Progress fire(List<Fault> faults, long nanos) {
        Timetable later = timed;
        List<Action> due = new ArrayList<>(faults.size());
        for (Fault fault : faults) {
            due.add(new Action(fault, false));
            if (fault.duration().isPresent()) {
                later = later.plus(nanos + fault.duration().get().toNanos(), new Action(fault, true));
            }
        }
        return new Progress(due, new Pending(later, counting));
    }

    private Progress count(int source, boolean isMessage, Object value, long nanos) {
        List<Counter> left = new ArrayList<>(counting.size());
        List<Waiting> due = new ArrayList<>(0);
        for (Counter counter : counting) {
            int seen = counter.seen + (counter.counted.takes(isMessage, value) ? 1 : 0);
            List<Waiting> waiting = counter.waiting;
            while (!waiting.isEmpty() && waiting.get(0).count == seen) {
                due.add(waiting.get(0));
                waiting = waiting.subList(1, waiting.size());
            }
            if (!waiting.isEmpty()) {
                left.add(new Counter(counter.counted, seen, waiting));
            }
        }
        var rest = new Pending(timed, left);
        if (due.isEmpty()) {
            return new Progress(List.of(), rest);
        }
        var unknown = new Target.Processor(Faults.SOURCE);
        return rest.fire(
                inPlanOrder(due.stream())
                        .map(fault -> fault.target().equals(unknown) ? fault.on(new Target.Processor(source)) : fault)
                        .toList(),
                nanos);
    }

    private static Stream<Fault> inPlanOrder(Stream<Waiting> faults) {
        return faults.sorted(Comparator.comparingInt(Waiting::place)).map(Waiting::fault);
    }
}
