package dev.hustings.engine;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.input.Text;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Remembers what went wrong in a run, to explain its outcome. */
final class Diagnoser {
    private static final int SHOWN = 3;

    private final Setup<?> setup;
    private final Map<Channel, Object> lastLost = new LinkedHashMap<>();
    private final Map<FaultKind, Integer> faults = new EnumMap<>(FaultKind.class);
    private @Nullable Throwable cause;

    Diagnoser(Setup<?> setup) {
        this.setup = setup;
    }

    void struck(FaultKind kind) {
        faults.merge(kind, 1, Integer::sum);
    }

    /** Of crashes, what counts is the most that are down at once. */
    void areDown(BitSet crashed) {
        Lineup lineup = setup.lineup();
        int servers = crashed.get(lineup.processors(), lineup.size()).cardinality();
        faults.merge(FaultKind.CRASH, crashed.cardinality() - servers, Math::max);
        faults.merge(FaultKind.SERVER_CRASH, servers, Math::max);
    }

    void threw(Throwable thrown) {
        if (cause == null) {
            cause = thrown;
        }
    }

    void lostOn(Channel channel, Object message) {
        if (lastLost.size() < SHOWN || lastLost.containsKey(channel)) {
            lastLost.put(channel, message);
        }
    }

    List<String> brokenAssumptions() {
        return setup.brokenAssumptions(faults);
    }

    /** {@code stall} is empty if the goal was met. */
    Diagnosis diagnosis(Status status, Ending ending, Optional<Violation> violation, List<String> stall) {
        List<String> details = new ArrayList<>();
        if (status == Status.INCOMPLETE) {
            details.add(ending.note());
        }
        details.addAll(stall);
        details.addAll(ending.unused());
        List<String> broken = new ArrayList<>(brokenAssumptions());
        if (!stall.isEmpty()) {
            ending.leftovers().forEach(leftover -> broken.add("every delay must end, but " + leftover));
        }
        return new Diagnosis(violation, Optional.ofNullable(cause), List.copyOf(details), List.copyOf(broken));
    }

    /** Who waits for what, starting with those whose messages a link lost. */
    List<String> whoWaits(BitSet waiting, IntFunction<Object> states) {
        Lineup lineup = setup.lineup();
        int count = waiting.cardinality();
        List<String> lines = new ArrayList<>();
        lines.add(Text.grouped(count) + " of " + Text.counted(lineup.processors(), "processor")
                + (count == 1 ? " waits to " : " wait to ")
                + setup.problem().goal());
        lastLost.forEach((channel, message) -> {
            int receiver = lineup.topology().receiver(channel);
            if (waiting.get(receiver)) {
                waiting.clear(receiver);
                lines.add(lineup.describe(receiver) + " waits for " + Values.describe(message) + ", lost on link "
                        + lineup.topology().linkName(channel));
            }
        });
        waiting.stream()
                .limit(lines.size() > 1 ? 0 : SHOWN)
                .forEach(position -> lines.add(
                        lineup.describe(position) + " waits in state " + Values.describe(states.apply(position))));
        return lines;
    }
}
