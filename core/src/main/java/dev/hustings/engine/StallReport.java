package dev.hustings.engine;

import dev.hustings.input.Text;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Says who waits for what, starting with those whose messages a link lost. */
final class StallReport {
    private static final int SHOWN = 3;

    private final Setup<?> setup;
    private final Map<Channel, Object> lastLost = new LinkedHashMap<>();

    StallReport(Setup<?> setup) {
        this.setup = setup;
    }

    void lostOn(Channel channel, Object message) {
        if (lastLost.size() < SHOWN || lastLost.containsKey(channel)) {
            lastLost.put(channel, message);
        }
    }

    List<String> lines(BitSet waiting, IntFunction<Object> states) {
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
