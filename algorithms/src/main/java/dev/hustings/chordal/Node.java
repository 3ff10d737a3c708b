package dev.hustings.chordal;

import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The state of one processor in {@link MansSantoro}.
 *
 * @param chord the next chord to attack on; each earlier one is dead or leads into the kingdom
 * @param serving the one attack that this processor has passed on or surrendered to, until a new status settles it
 * @param delayed the attacks that wait for their turn, oldest first
 */
record Node(
        Status status,
        Role role,
        Tree tree,
        int chord,
        @Nullable Attack serving,
        PVector<Attack> delayed) {
    /** A request, with the port that it came from. */
    record Attack(Port from, Status status) {}

    /** A kingdom of one. */
    static Node of(Status status, Role role) {
        return new Node(status, role, Tree.BARE, 0, null, TreePVector.empty());
    }

    Node with(Status changed) {
        return new Node(changed, role, tree, chord, serving, delayed);
    }

    Node with(Role changed) {
        return new Node(status, changed, tree, chord, serving, delayed);
    }

    Node with(Tree changed) {
        return new Node(status, role, changed, chord, serving, delayed);
    }

    Node atChord(int changed) {
        return changed == chord ? this : new Node(status, role, tree, changed, serving, delayed);
    }

    Node serving(@Nullable Attack attack) {
        return new Node(status, role, tree, chord, attack, delayed);
    }

    Node withoutFirstDelayed() {
        return delaying(delayed.size() == 1 ? TreePVector.empty() : delayed.minus(0));
    }

    Node delaying(PVector<Attack> attacks) {
        return new Node(status, role, tree, chord, serving, attacks);
    }
}
