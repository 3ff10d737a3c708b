package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;

/**
 * M2's first stage (Yi, section 6.4). DG runs on every row and column. It ends only on an intact ring, whose winner's
 * token has then counted the side, and the side is flooded.
 */
final class SizeDiscovery {
    sealed interface Mode {}

    record Measuring(Dg.Mode row, Dg.Mode column) implements Mode {}

    record Known(int side) implements Mode {}

    record Size(int side) implements Message {}

    private static final Dg ROW = Dg.toTheEnd(Mesh.RIGHT);
    private static final Dg COLUMN = Dg.toTheEnd(Mesh.UP);

    private SizeDiscovery() {}

    static Mode start(Effects<Message, Leader> effects) {
        return new Measuring(ROW.start(effects), COLUMN.start(effects));
    }

    static Mode receive(Mode mode, Port from, Message message, Effects<Message, Leader> effects) {
        if (!(mode instanceof Measuring me)) {
            return mode;
        }
        if (message instanceof Size size) {
            for (Port port : effects.self().ports()) {
                if (!port.equals(from)) {
                    effects.send(port, size);
                }
            }
            return new Known(size.side());
        }
        boolean inRow = from.opposite().equals(ROW.out());
        Dg.Token token = (Dg.Token) message;
        Dg.Mode next = inRow ? ROW.receive(me.row(), token, effects) : COLUMN.receive(me.column(), token, effects);
        if (next instanceof Dg.Alone winner) {
            effects.sendToAll(new Size(winner.ringSize()));
            return new Known(winner.ringSize());
        }
        return inRow ? new Measuring(next, me.column()) : new Measuring(me.row(), next);
    }
}
