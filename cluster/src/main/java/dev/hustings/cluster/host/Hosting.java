package dev.hustings.cluster.host;

import dev.hustings.algorithm.Algorithm;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * Describes a protocol to host. Its processors form a complete graph, and are numbered in the order of their nodes'
 * addresses, with ids from 1. Immutable.
 *
 * <p>A link loses nothing while both its ends live and keep up. It discards what it holds when the other end restarts,
 * stays silent or falls far behind, so the protocol must tolerate partitions.
 *
 * @param name tells this protocol from others on the same nodes
 * @param members every node that takes part, this one included, in any order
 * @param types records, enums and sealed families that cross the wire, if they are outside the protocol's packages
 */
public record Hosting(
        String name,
        Algorithm<?> algorithm,
        List<Address> members,
        Store store,
        List<Class<?>> types,
        boolean refusesAmnesia) {
    public Hosting {
        members = members.stream()
                .sorted(Comparator.comparing((Address node) -> node.getHost().orElse(""))
                        .thenComparing(node -> node.getPort().orElse(0)))
                .toList();
        types = List.copyOf(types);
    }

    public static Hosting of(String name, Algorithm<?> algorithm, Collection<Address> members) {
        return new Hosting(name, algorithm, List.copyOf(members), Store.NONE, List.of(), false);
    }

    public Hosting withStore(Store changed) {
        return new Hosting(name, algorithm, members, changed, types, refusesAmnesia);
    }

    public Hosting withTypes(Class<?>... changed) {
        return new Hosting(name, algorithm, members, store, List.of(changed), refusesAmnesia);
    }

    /**
     * For a protocol that is unsafe if a member forgets its store. A processor then stops, before it has sent anything,
     * on hearing from a member that knew it in a life that its store does not remember.
     */
    public Hosting refusingAmnesia() {
        return new Hosting(name, algorithm, members, store, types, true);
    }

    /**
     * Loads the store and starts this node's processor, without waiting for the other members or for the cluster.
     *
     * @throws dev.hustings.input.BadInputException if this node is no member, the name is in use, or the algorithm refuses the members
     */
    public ProtocolHost start(ActorSystem<?> system, HostListener listener) {
        return new ProtocolHost(system, this, listener);
    }
}
