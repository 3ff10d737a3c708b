package dev.hustings.replay;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts a violated trace down to the causal past of the steps that break the property. A step depends on its processor's
 * earlier steps and on the step that sent its message, so what is left is still a run that could happen.
 */
final class Slicer<R extends Result> {
    private static final int MOST_WITNESSES_TRIED = 32;
    private static final int NONE = -1;

    /** A message by where it arrives and how it reads. */
    private record Parcel(Channel lane, String subject) {}

    private final Trace<R> whole;
    private final List<Entry> entries;
    private final int[] previous;
    private final int[] sender;

    private Slicer(Trace<R> whole, List<Entry> entries) {
        this.whole = whole;
        this.entries = entries;
        this.previous = new int[entries.size()];
        this.sender = new int[entries.size()];
        findCauses();
    }

    static <R extends Result> Trace<R> slice(Trace<R> trace) {
        var replayer = new Replayer<>(trace.setup(), Observer.NONE);
        for (int index = 0; index < trace.entries().size(); index++) {
            replayer.play(trace.entries().get(index));
            if (replayer.isViolated()) {
                return new Slicer<>(trace, trace.entries().subList(0, index + 1)).shortest();
            }
        }
        return trace;
    }

    /** Most properties are broken by one output or by two that clash; failing that, all outputs are kept. */
    private Trace<R> shortest() {
        int last = entries.size() - 1;
        int[] outputs = IntStream.range(0, last)
                .filter(index -> entries.get(index) instanceof Entry.Step step
                        && !step.outputs().isEmpty())
                .toArray();
        List<int[]> witnesses = new ArrayList<>();
        witnesses.add(new int[0]);
        IntStream.of(outputs).limit(MOST_WITNESSES_TRIED).forEach(output -> witnesses.add(new int[] {output}));
        witnesses.add(outputs);
        Trace<R> uncut = traceOf(entries);
        Optional<String> property = brokenBy(uncut);
        return witnesses.stream()
                .map(steps -> traceOf(pastOf(IntStream.concat(IntStream.of(last), IntStream.of(steps)))))
                .filter(candidate -> brokenBy(candidate).equals(property))
                .findFirst()
                .orElse(uncut);
    }

    private List<Entry> pastOf(IntStream witnesses) {
        BitSet kept = new BitSet();
        witnesses.forEach(kept::set);
        for (int index = entries.size() - 1; index >= 0; index--) {
            if (entries.get(index) instanceof Entry.Injected) {
                kept.set(index);
            } else if (kept.get(index)) {
                IntStream.of(previous[index], sender[index])
                        .filter(cause -> cause != NONE)
                        .forEach(kept::set);
            }
        }
        return kept.stream().mapToObj(entries::get).toList();
    }

    private void findCauses() {
        Topology topology = whole.setup().lineup().topology();
        Map<Integer, Integer> latest = new HashMap<>();
        Map<Parcel, Deque<Integer>> senders = new HashMap<>();
        for (int index = 0; index < entries.size(); index++) {
            if (!(entries.get(index) instanceof Entry.Step step)) {
                continue;
            }
            previous[index] = latest.getOrDefault(step.position(), NONE);
            // The start of a processor that has woken does nothing.
            if (step.cause() != Entry.Cause.START || previous[index] == NONE) {
                latest.put(step.position(), index);
            }
            Deque<Integer> sentBy = senders.get(new Parcel(new Channel(step.position(), step.port()), step.subject()));
            sender[index] = step.cause() == Entry.Cause.RECEIVE && sentBy != null ? sentBy.remove() : NONE;
            for (Entry.Send send : step.sends()) {
                var parcel = new Parcel(topology.reverse(new Channel(step.position(), send.port())), send.arrivesAs());
                senders.computeIfAbsent(parcel, unused -> new ArrayDeque<>(2))
                        .addAll(Collections.nCopies(send.copies(), index));
            }
        }
    }

    private Trace<R> traceOf(List<Entry> kept) {
        return new Trace<>(
                whole.setup(), kept, Ending.AT_REST.because(Ending.Reason.CUT_SHORT, "the trace stops here"));
    }

    private static Optional<String> brokenBy(Trace<?> trace) {
        return trace.replay().diagnosis().violation().map(Violation::property);
    }
}
