package dev.hustings.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of commands that run a scenario on one schedule at a time. */
public final class ScheduleOptions {
    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description =
                    "For the simulator: fifo, random, slow-links, starved, latency, or latency:FLIGHT:JITTER:CPU.")
    @Nullable
    public String scheduler;

    @Option(
            names = "--faults",
            paramLabel = "KINDS",
            description =
                    "random: faults drawn from the seed, within what the algorithm tolerates. Name kinds, such as partition,crash, to draw those too.")
    @Nullable
    public String drawn;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "Give up, as incomplete, if timers are still armed then (default 60s).")
    @Nullable
    String maxTime;

    @Option(
            names = "--max-messages",
            paramLabel = "N",
            description = "Give up, as incomplete, after this many messages.")
    @Nullable
    String maxMessages;

    public Map<String, @Nullable String> keys() {
        Map<String, @Nullable String> keys = new HashMap<>();
        keys.put("scheduler", scheduler);
        keys.put("max-time", maxTime);
        keys.put("max-messages", maxMessages);
        return keys;
    }

    /** The kinds to draw whether or not they are tolerated. */
    public Set<FaultKind> kinds() {
        return Text.items(requireNonNullElse(drawn, "")).stream()
                .filter(kind -> !kind.equalsIgnoreCase("random"))
                .map(kind -> Names.find("kind of fault", kind, FaultKind.class))
                .collect(Collectors.toSet());
    }
}
