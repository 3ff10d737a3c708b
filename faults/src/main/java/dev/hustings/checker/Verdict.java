package dev.hustings.checker;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Summary;
import dev.hustings.problem.Result;
import dev.hustings.replay.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the checker found.
 *
 * @param states the distinct states that it stored, over all networks
 * @param networks how many combinations of ids and dead links it examined
 * @param counterexample steps that break a property, stall, or repeat for ever
 * @param incomplete why the check could not cover everything
 * @param mostMessages the worst case over all schedules within the algorithm's assumptions, if messages were counted
 * @param excused the networks of which only safety was demanded, because that is all the algorithm claims there
 * @param notes what limits the verdict's worth: those networks, and faults that took effect on no schedule
 */
public record Verdict<R extends Result>(
        Network<R> network,
        long states,
        long networks,
        Optional<Trace<R>> counterexample,
        Optional<String> incomplete,
        OptionalLong mostMessages,
        long excused,
        List<String> notes,
        Duration elapsed) {

    /** The three answers that a check can give. */
    public enum Kind {
        /** Every schedule keeps every property, and reaches the goal unless it is {@link Verdict#excused excused}. */
        VERIFIED,
        /** There is a counterexample. */
        VIOLATED,
        /** None was found, but not everything was explored. */
        INCOMPLETE;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    public Kind kind() {
        return counterexample.isPresent() ? Kind.VIOLATED : incomplete.isPresent() ? Kind.INCOMPLETE : Kind.VERIFIED;
    }

    /** The lines with which its {@code toString} begins, before any counterexample's steps. */
    public Summary summary() {
        var summary = new Summary("check " + network.algorithm() + " on " + network.topology(), kind())
                .add(
                        "states",
                        Text.grouped(states) + (networks > 1 ? ", in " + Text.grouped(networks) + " networks" : ""));
        if (kind() == Kind.VERIFIED) {
            if (network.problem().isWaitFree()) {
                summary.add("progress", "wait-free: nobody waits, and no schedule is endless, fair or not");
            }
            mostMessages.ifPresent(
                    most -> summary.add("messages", "at most " + Text.grouped(most) + " on any schedule"));
            summary.add("note", notes);
        } else if (kind() == Kind.INCOMPLETE) {
            summary.add("why", incomplete.orElseThrow());
        }
        counterexample.ifPresent(trace -> describe(trace, summary));
        return summary.add("time", Summary.time(elapsed)).add("seed", Long.toString(network.seed()));
    }

    @Override
    public String toString() {
        return summary() + counterexample.map(trace -> "\n\n" + trace).orElse("");
    }

    private static void describe(Trace<?> trace, Summary summary) {
        Outcome<?> outcome = trace.replay();
        Diagnosis diagnosis = outcome.diagnosis();
        summary.add("ids", trace.setup().lineup().ids().mapToObj(Long::toString).collect(joining(",")));
        if (!outcome.deadLinks().isEmpty()) {
            summary.add("dead links", String.join(",", outcome.deadLinks()));
        }
        diagnosis
                .violation()
                .ifPresentOrElse(
                        violation -> summary.add("broken", violation.toString()),
                        () -> summary.add("stalled", diagnosis.details()));
        summary.add("assumption", diagnosis.brokenAssumptions());
    }
}
