package dev.hustings.injection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Actions that wait for their times; among equal times, the first added comes first. It is a leftist heap, so a changed
 * copy takes logarithmic time. Immutable.
 */
public final class Timetable {
    static final Timetable EMPTY = new Timetable(null, 0);

    record Timed(long dueNanos, Action action) {}

    /** {@code rank} is the length of the path down its right side, which is the shortest. */
    private record Node(
            Timed timed,
            long order,
            int rank,
            @Nullable Node left,
            @Nullable Node right) {
        boolean isBefore(Node other) {
            return timed.dueNanos != other.timed.dueNanos ? timed.dueNanos < other.timed.dueNanos : order < other.order;
        }
    }

    private final @Nullable Node root;
    private final long added;

    private Timetable(@Nullable Node root, long added) {
        this.root = root;
        this.added = added;
    }

    public boolean isEmpty() {
        return root == null;
    }

    Timed first() {
        return requireNonNull(root).timed;
    }

    Timetable rest() {
        Node top = requireNonNull(root);
        return new Timetable(merged(top.left, top.right), added);
    }

    Timetable plus(long dueNanos, Action action) {
        return new Timetable(merged(root, new Node(new Timed(dueNanos, action), added, 1, null, null)), added + 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Timetable that && inOrder().equals(that.inOrder());
    }

    @Override
    public int hashCode() {
        return inOrder().hashCode();
    }

    private List<Timed> inOrder() {
        List<Timed> all = new ArrayList<>();
        for (Timetable left = this; !left.isEmpty(); left = left.rest()) {
            all.add(left.first());
        }
        return all;
    }

    private static @Nullable Node merged(@Nullable Node one, @Nullable Node other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        if (other.isBefore(one)) {
            return merged(other, one);
        }
        Node grown = merged(one.right, other);
        return rankOf(one.left) >= rankOf(grown)
                ? new Node(one.timed, one.order, rankOf(grown) + 1, one.left, grown)
                : new Node(one.timed, one.order, rankOf(one.left) + 1, grown, one.left);
    }

    private static int rankOf(@Nullable Node node) {
        return node == null ? 0 : node.rank;
    }
}
