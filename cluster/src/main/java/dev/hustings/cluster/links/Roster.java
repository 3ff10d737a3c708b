package dev.hustings.cluster.links;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.pekko.actor.Address;

/**
 * Internal: what the ends of a set of links must agree on.
 *
 * @param name tells these links from others between the same nodes
 * @param protocol what runs over them, with its settings
 * @param members the nodes, which are known by their places in this list
 */
public record Roster(String name, String protocol, List<Address> members) {
    /** A greeting lists the members, and must fit Artery's smallest frame. */
    static final int MOST_MEMBERS = 256;

    public Roster {
        members = List.copyOf(members);
        Text.inRange("the length of a name", name.length(), 1, 255);
        Text.inRange("the number of members", members.size(), 1, MOST_MEMBERS);
        Set<Address> seen = new HashSet<>();
        for (Address member : members) {
            if (!seen.add(member)) {
                throw new BadInputException(member + " is listed twice among the members");
            }
        }
    }

    List<String> memberNames() {
        return members.stream().map(Address::toString).toList();
    }

    /** Why a node with the other roster cannot take part, if it cannot. */
    Optional<String> disagreement(Address node, Roster other) {
        String start = Addresses.text(node) + " is refused for " + Text.quoted(name) + ": ";
        if (!other.members.equals(members)) {
            return Optional.of(start + "its members are " + Text.some(other.members, Addresses::text)
                    + ", but this node's are " + Text.some(members, Addresses::text)
                    + "; give every node the same members");
        }
        if (!other.protocol.equals(protocol)) {
            return Optional.of(start + "it runs " + other.protocol + ", but this node runs " + protocol
                    + "; give every node the same protocol and settings");
        }
        return Optional.empty();
    }
}
