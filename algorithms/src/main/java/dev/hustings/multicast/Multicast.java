package dev.hustings.multicast;

import dev.hustings.protocol.Input;
import java.util.List;

/** Asks a member to multicast these payloads, in order. It takes all of them or refuses all of them. */
public record Multicast(List<Payload> payloads) implements Input {
    public Multicast {
        payloads = List.copyOf(payloads);
    }

    public static Multicast of(Payload... payloads) {
        return new Multicast(List.of(payloads));
    }

    public static Multicast of(String text) {
        return of(Payload.of(text));
    }

    /** The sum of the payloads' {@link Payload#weight weights}. */
    public long weight() {
        return Payload.weightOf(payloads);
    }
}
