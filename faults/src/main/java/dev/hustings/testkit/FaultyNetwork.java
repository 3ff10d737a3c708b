package dev.hustings.testkit;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.injection.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;

/** {@link FaultyLink}s between named nodes, so that a test can partition its own actors in one call. Thread-safe. */
public final class FaultyNetwork {
    private record Wire(String from, String to, FaultyLink<?> link) {}

    private final ActorTestKit pekko;
    private final List<Wire> wires = new ArrayList<>();
    private Set<String> side = Set.of();

    /** A network with no links yet. Its links last as long as the test kit. */
    public FaultyNetwork(ActorTestKit pekko) {
        this.pekko = pekko;
    }

    /** A link by which the node {@code from} reaches {@code target}, an actor of the node {@code to}. */
    public synchronized <T> FaultyLink<T> link(String from, String to, ActorRef<T> target) {
        FaultyLink<T> link = FaultyLink.to(pekko, target, wires.size());
        wires.add(new Wire(from, to, link));
        return crosses(from, to) ? link.cut() : link;
    }

    /** Cuts these nodes off from the rest, in place of any earlier partition. It holds for links made later, too. */
    public synchronized void partition(String... nodes) {
        List<Wire> severed =
                wires.stream().filter(wire -> crosses(wire.from(), wire.to())).toList();
        side = Set.copyOf(List.of(nodes));
        for (Wire wire : wires) {
            if (crosses(wire.from(), wire.to())) {
                wire.link().cut();
            } else if (severed.contains(wire)) {
                wire.link().act(new Action(Faults.cut(Links.all()), true));
            }
        }
    }

    /** Ends the partition, and every other fault on every link. */
    public synchronized void heal() {
        side = Set.of();
        wires.forEach(wire -> wire.link().heal());
    }

    private boolean crosses(String from, String to) {
        return side.contains(from) != side.contains(to);
    }
}
