package dev.hustings.chordal;

import dev.hustings.topology.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A processor's part of its kingdom's spanning tree. The newest branch comes first, and is the one that a depth-first
 * walk closes next.
 *
 * @param open the branches from which the warrior has not backtracked
 * @param parent the branch that leads to the king
 */
record Tree(List<Port> branches, List<Port> open, @Nullable Port parent) {
    static final Tree BARE = new Tree(List.of(), List.of(), null);

    Tree withBranch(Port port) {
        List<Port> more = prepend(port, branches);
        return new Tree(more, open.size() == branches.size() ? more : prepend(port, open), parent);
    }

    Tree withParent(Port port) {
        return port.equals(parent) ? this : new Tree(branches, open, port);
    }

    Tree closing(Port port) {
        List<Port> rest = new ArrayList<>(open);
        rest.remove(port);
        return new Tree(branches, List.copyOf(rest), parent);
    }

    /** A child below which some link may still leave the kingdom. */
    @Nullable
    Port openChild() {
        for (Port branch : open) {
            if (!branch.equals(parent)) {
                return branch;
            }
        }
        return null;
    }

    /** Most processors have one or two branches, and such a list is a single object. */
    private static List<Port> prepend(Port port, List<Port> ports) {
        if (ports.size() < 2) {
            return ports.isEmpty() ? List.of(port) : List.of(port, ports.get(0));
        }
        var all = new Port[ports.size() + 1];
        Arrays.setAll(all, index -> index == 0 ? port : ports.get(index - 1));
        return List.of(all);
    }
}
