package dev.hustings.protocol;

import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import java.util.List;
import java.util.function.Function;

/** The ports on which a processor in state {@code S} passes a declaration on. The port it came from is left out. */
@FunctionalInterface
public interface Route<S> {
    Iterable<Port> ports(S state, Self self);

    /** Once round a unidirectional ring: n messages. */
    static <S> Route<S> onward() {
        List<Port> next = List.of(Ring.NEXT);
        return (state, self) -> next;
    }

    /** Over every link, so that it gets round dead ones. On a ring that is both ways: n + 1 messages. */
    static <S> Route<S> flood() {
        return (state, self) -> self.ports();
    }

    /** Along a spanning tree that the protocol has built: n - 1 messages. */
    static <S> Route<S> tree(Function<S, ? extends Iterable<Port>> branches) {
        return (state, self) -> branches.apply(state);
    }
}
