package dev.hustings.simulator;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import java.time.Duration;

/**
 * A scheduler with a clock: a message spends time in flight, and each processor has one CPU, which every send and every
 * receipt keeps busy.
 *
 * @param jitter each time in flight varies evenly by up to this share, either way
 * @param cpu the cost of one send, and of one receipt
 */
public record Latency(Flight flight, double jitter, Duration cpu) implements Scheduler {
    /** 100 µs ± 10% in flight, and 10 µs of CPU. */
    public static final Latency LAN = of(Duration.ofNanos(100_000), 0.1, Duration.ofNanos(10_000));

    /** The mean time in flight between two positions. */
    @FunctionalInterface
    public interface Flight {
        Duration between(int from, int to);
    }

    private record Uniform(Duration time) implements Flight {
        @Override
        public Duration between(int from, int to) {
            return time;
        }
    }

    public Latency {
        if (!(jitter >= 0 && jitter <= 1) || cpu.isNegative()) {
            throw new BadInputException("a latency needs a jitter from 0 to 1, and times that are not negative");
        }
    }

    /** The same mean time in flight on every link. */
    public static Latency of(Duration flight, double jitter, Duration cpu) {
        if (flight.isNegative() || flight.toDays() > 0 || cpu.toDays() > 0) {
            throw new BadInputException("the times of a latency are from zero to a day");
        }
        return new Latency(new Uniform(flight), jitter, cpu);
    }

    static Latency parse(String costs) {
        String[] parts = costs.split(":", -1);
        if (parts.length != 3) {
            throw new BadInputException(
                    "a latency has the form latency:FLIGHT:JITTER:CPU, such as latency:20ms:3%:10us");
        }
        return of(Durations.parse(parts[0]), Text.share("the jitter", parts[1]), Durations.parse(parts[2]));
    }

    @Override
    public String toString() {
        if (equals(LAN)) {
            return "latency";
        }
        String time = flight instanceof Uniform uniform ? Durations.format(uniform.time()) : "per-link";
        return "latency:" + time + ":" + jitter + ":" + Durations.format(cpu);
    }
}
