package dev.hustings.chordal;

import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.PStack;

/**
 * A processor's part of its kingdom's spanning tree. The newest branch comes first, and is the one that a depth-first
 * walk closes next.
 *
 * @param open the branches from which the warrior has not backtracked
 * @param parent the branch that leads to the king
 */
record Tree(
        PStack<Port> branches, PStack<Port> open, @Nullable Port parent) {
    static final Tree BARE = new Tree(ConsPStack.empty(), ConsPStack.empty(), null);

    Tree withBranch(Port port) {
        return new Tree(branches.plus(port), open.plus(port), parent);
    }

    Tree withParent(Port port) {
        return port.equals(parent) ? this : new Tree(branches, open, port);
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
