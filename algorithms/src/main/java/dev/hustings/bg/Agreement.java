package dev.hustings.bg;

import dev.hustings.bg.ExtendedAgreement.Rounds;
import dev.hustings.memory.View;
import java.util.Optional;

/** How simulators agree on each step of a code. */
public enum Agreement {
    /** By a {@link SafeAgreement} alone. A simulator that crashes in its doorway blocks that code for ever. */
    PLAIN,
    /** By an {@link ExtendedAgreement}, which a simulator that is stuck can abort. */
    EXTENDED;

    /** The next thing to write, or nothing if the agreement is stalled. */
    <V> Optional<Rounds<V>> step(Rounds<V> me, View<Rounds<V>> view) {
        if (this == EXTENDED) {
            return ExtendedAgreement.step(me, view);
        }
        SafeAgreement.Entry<V> before = me.current().entry();
        SafeAgreement.Entry<V> entry = SafeAgreement.step(
                before, view.part(other -> Optional.of(other.current().entry())));
        return before.isInDoorway()
                ? Optional.of(me.withCurrent(me.current().with(entry)))
                : entry.agreed().map(me::deciding);
    }
}
