package dev.hustings.chordal;

import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePSet;

/**
 * A processor's part of its kingdom's spanning tree.
 *
 * @param open the branches from which the warrior has not backtracked
 * @param parent the branch that leads to the king
 */
record Tree(
        TreePSet<Port> branches,
        TreePSet<Port> open,
        @Nullable Port parent) {
    static final Tree BARE = new Tree(TreePSet.empty(), TreePSet.empty(), null);

    Tree withBranch(Port port) {
        if (branches.contains(port)) {
            return this;
        }
        return new Tree(branches.plus(port), open.plus(port), parent);
    }

    Tree withParent(Port port) {
        return new Tree(branches, open, port);
    }

    Tree closing(Port port) {
        return new Tree(branches, open.minus(port), parent);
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
}
