package dev.hustings.report;

import dev.hustings.engine.Setup;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Violation;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Narration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the step that breaks a property. */
final class Breach {
    private static final int STEPS_TOLD = 8;
    private static final int LONGEST_LINE = 600;
    private static final int MOST_KEPT = 100_000;
    private static final int ANYONE = -1;

    /** {@code moment} is absent if only the run as a whole breaks the property, as a livelock does. */
    record Data(String property, String detail, @Nullable Moment moment) {}

    /** A step, told with those just before it where they are known. */
    record Moment(long step, int position, List<String> lines) {}

    /** What the judge knows of a step: its outputs, and whether it left its processor crashed. */
    private record Evidence(long step, int position, List<Object> outputs, boolean crashed) {}

    private final Setup<?> setup;
    private final LongSupplier messages;
    private final Deque<Entry> latest = new ArrayDeque<>();
    private final Map<Integer, List<Object>> unrecorded = new HashMap<>();
    private final List<Evidence> evidence = new ArrayList<>();
    private int kept;
    private boolean violated;
    private int culprit = ANYONE;
    private @Nullable Moment broken;
    private @Nullable Moment overBound;

    Breach(Setup<?> setup, LongSupplier messages) {
        this.setup = setup;
        this.messages = messages;
    }

    void violated() {
        violated = true;
    }

    void output(int position, Object output) {
        if (violated && culprit == ANYONE) {
            culprit = position;
        }
        if (kept < MOST_KEPT) {
            kept++;
            unrecorded.computeIfAbsent(position, unused -> new ArrayList<>()).add(output);
        }
    }

    void add(Entry.Step step, long number) {
        if (broken != null) {
            return;
        }
        latest.add(step);
        if (latest.size() > STEPS_TOLD) {
            latest.remove();
        }
        // Threads are audited only now and then, so the referee may notice this late.
        if (overBound == null && messages.getAsLong() > setup.bound().orElse(Long.MAX_VALUE)) {
            overBound = momentOf(step, number);
        }
        if (violated && (culprit == ANYONE || culprit == step.position())) {
            broken = momentOf(step, number);
        }
        keepEvidence(step, number);
    }

    Data locate(Violation violation) {
        boolean ofBound = violation.property().equals(Violation.MESSAGE_BOUND) && overBound != null;
        return new Data(
                Embedded.cut(violation.property(), LONGEST_LINE),
                Embedded.cut(violation.detail(), LONGEST_LINE),
                ofBound ? overBound : broken != null ? broken : firstToFailReview(violation.property()));
    }

    private Moment momentOf(Entry.Step step, long number) {
        List<String> lines = new Narration(setup.lineup())
                .lines(List.copyOf(latest), number - latest.size() + 1).stream()
                        .map(line -> Embedded.cut(line.strip(), LONGEST_LINE))
                        .toList();
        return new Moment(number, step.position(), lines);
    }

    private void keepEvidence(Entry.Step step, long number) {
        List<Object> outputs = Objects.requireNonNullElse(unrecorded.remove(step.position()), List.of());
        boolean crashes = step.cause() == Entry.Cause.CRASH;
        if (kept < MOST_KEPT && (!outputs.isEmpty() || crashes || step.cause() == Entry.Cause.RESTART)) {
            kept++;
            evidence.add(new Evidence(number, step.position(), outputs, crashes));
        }
    }

    /** Some safety properties are judged only at the end. Once broken they stay so, which allows a binary search. */
    private @Nullable Moment firstToFailReview(String property) {
        if (evidence.isEmpty() || !failsReview(evidence.size(), property)) {
            return null;
        }
        int passes = 0;
        int fails = evidence.size();
        while (fails - passes > 1) {
            int middle = (passes + fails) / 2;
            if (failsReview(middle, property)) {
                fails = middle;
            } else {
                passes = middle;
            }
        }
        Evidence last = evidence.get(fails - 1);
        return new Moment(last.step(), last.position(), List.of());
    }

    private boolean failsReview(int count, String property) {
        Judge<Object, ?> judge = setup.newJudge();
        BitSet crashed = new BitSet();
        for (Evidence step : evidence.subList(0, count)) {
            crashed.set(step.position(), step.crashed());
            step.outputs().forEach(output -> judge.observe(step.position(), output));
        }
        return judge.review(crashed::get).map(Violation::property).equals(Optional.of(property));
    }
}
