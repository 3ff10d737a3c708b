package dev.hustings.algorithm;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The facts from which an algorithm works out what to tell its processors. The algorithm passes its protocol only those
 * that its paper grants.
 */
public final class Knowledge {
    private final Topology topology;
    private final Supplier<long[]> ids;
    private final int deadLinks;
    private final Map<String, String> settings;
    private final Consumer<String> unmet;

    /** {@code unmet} is told the reason for each {@link #require requirement} that does not hold. */
    public Knowledge(
            Topology topology,
            Supplier<long[]> ids,
            int deadLinks,
            Map<String, String> settings,
            Consumer<String> unmet) {
        this.topology = topology;
        this.ids = ids;
        this.deadLinks = deadLinks;
        this.settings = settings;
        this.unmet = unmet;
    }

    public Topology topology() {
        return topology;
    }

    /** The true number of processors. */
    public int size() {
        return topology.size();
    }

    /** The ids in position order, for an algorithm whose inputs they are. */
    public List<Long> ids() {
        return LongStream.of(ids.get()).boxed().toList();
    }

    /** The true number of links that are dead from the start. */
    public int deadLinks() {
        return deadLinks;
    }

    /** A setting that is a count of at least {@code least}, or {@code fallback} if the user did not set it. */
    public int count(String key, int least, int fallback) {
        String value = settings.get(key);
        return value == null ? fallback : Text.count(key, value, least);
    }

    /** A setting that is a time, such as {@code 100ms}, or {@code fallback} if the user did not set it. */
    public Duration time(String key, Duration fallback) {
        Duration time = text(key).map(Durations::parse).orElse(fallback);
        if (time.isNegative() || time.toDays() > 365) {
            throw new BadInputException(key + " must be from zero to a year, not " + Durations.format(time));
        }
        return time;
    }

    /** A setting, if the user set it. */
    public Optional<String> text(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    /** Refuses the run with this reason unless the condition holds. A forced run goes ahead, and reports the reason. */
    public void require(boolean condition, Supplier<String> reason) {
        if (!condition) {
            unmet.accept(reason.get());
        }
    }
}
