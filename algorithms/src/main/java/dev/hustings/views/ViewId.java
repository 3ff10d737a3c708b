package dev.hustings.views;

import java.util.Comparator;

/**
 * Names a view, uniquely for all time.
 *
 * @param number rises with each view that the author proposes
 * @param part 0, except in a view that a part of one view passes through on its way to a merge
 */
public record ViewId(Member author, long number, int part) implements Comparable<ViewId> {
    private static final Comparator<ViewId> ORDER = Comparator.comparing(ViewId::author)
            .thenComparingLong(ViewId::number)
            .thenComparingInt(ViewId::part);

    /** Orders the ids of one author. It says nothing of the order in which others' views are installed. */
    @Override
    public int compareTo(ViewId other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return author + "#" + number + (part > 0 ? "/" + part : "");
    }
}
