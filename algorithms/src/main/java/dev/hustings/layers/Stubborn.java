package dev.hustings.layers;

import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.pcollections.IntTreePMap;
import org.pcollections.PMap;

/**
 * Stubborn channels (Guerraoui, Oliveira and Schiper) to numbered destinations. Each buffers only the last message sent
 * on it, and that message arrives if its owner goes on transmitting it. Sending and transmitting are apart, so that the
 * owner chooses the delays: a message that is replaced in the meantime never reaches the network. Immutable.
 *
 * @param common what every channel buffers, except those in {@code particular}
 */
public record Stubborn<M>(Optional<M> common, PMap<Integer, M> particular) {
    public static <M> Stubborn<M> silent() {
        return new Stubborn<>(Optional.empty(), IntTreePMap.<M>empty());
    }

    /** Channels that all buffer this message, whatever they held before. */
    public static <M> Stubborn<M> toAll(M message) {
        return new Stubborn<>(Optional.of(message), IntTreePMap.<M>empty());
    }

    /** Replaces what one channel buffers. */
    public Stubborn<M> send(int destination, M message) {
        return new Stubborn<>(common, particular.plus(destination, message));
    }

    /** Takes back what was sent to this destination alone, once it has been answered. */
    public Stubborn<M> withdraw(int destination) {
        return new Stubborn<>(common, particular.minus(destination));
    }

    /** Hands the network what this channel buffers, if anything. */
    public void transmit(int destination, ObjIntConsumer<M> network) {
        M latest = particular.isEmpty() ? null : particular.get(destination);
        if (latest != null) {
            network.accept(latest, destination);
        } else if (common.isPresent()) {
            network.accept(common.get(), destination);
        }
    }
}
