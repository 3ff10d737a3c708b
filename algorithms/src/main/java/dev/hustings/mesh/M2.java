package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import java.util.OptionalInt;

/**
 * M2 (Yi, section 6.4): election on a mesh with fewer than 2·side silently dead links, knowing neither their number nor
 * the size.
 *
 * <p>So few dead links leave some ring intact, which measures the side in {@link SizeDiscovery}. They also leave a row
 * and a column with at most one dead link each. Such rows become candidates in {@link HElection}, and such columns all
 * choose the same candidate in {@link VElection}.
 */
final class M2 implements Protocol<M2.State, Message, Leader> {
    record State(SizeDiscovery.Mode size, HElection.Row row, VElection.Column column) {}

    private final OptionalInt toldSide;

    /** Processors that are told the side skip the first stage, and believe what they are told. */
    M2(OptionalInt toldSide) {
        this.toldSide = toldSide;
    }

    @Override
    public State start(Self self, Effects<Message, Leader> effects) {
        effects.send(Mesh.DOWN, Message.WAKE);
        effects.send(toldSide.isPresent() ? Mesh.UP : Mesh.LEFT, Message.WAKE);
        SizeDiscovery.Mode size =
                toldSide.isPresent() ? new SizeDiscovery.Known(toldSide.getAsInt()) : SizeDiscovery.start(effects);
        return proceed(size, HElection.Row.IDLE, VElection.Column.IDLE, effects);
    }

    @Override
    public State receive(State me, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Message.Wake) {
            return me;
        }
        if (message instanceof Dg.Token || message instanceof SizeDiscovery.Size) {
            return proceed(SizeDiscovery.receive(me.size(), from, message, effects), me.row(), me.column(), effects);
        }
        if (from.equals(Mesh.LEFT) || from.equals(Mesh.RIGHT)) {
            return proceed(me.size(), HElection.receive(me.row(), from, message, effects), me.column(), effects);
        }
        HElection.Row row = message instanceof VElection.Gather ? me.row().vetoedIfOpen() : me.row();
        return new State(me.size(), row, VElection.receive(me.column(), row.status(), from, message, effects));
    }

    /** Starts each later stage once the one before it allows. */
    private static State proceed(
            SizeDiscovery.Mode size, HElection.Row row, VElection.Column column, Effects<Message, Leader> effects) {
        if (!(size instanceof SizeDiscovery.Known known)) {
            return new State(size, row, column);
        }
        return new State(
                size,
                HElection.startIfIdle(row, known.side(), effects),
                row.status() instanceof HElection.Decided decided
                        ? VElection.resume(column, decided, known.side(), effects)
                        : column);
    }
}
