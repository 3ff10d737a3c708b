package dev.hustings.views;

import java.util.Comparator;

/** One incarnation of a process. A restart makes a new one, and so does leaving. Later incarnations sort later. */
public record Member(int position, int restarts, int rejoins) implements Comparable<Member> {
    private static final Comparator<Member> ORDER = Comparator.comparingInt(Member::position)
            .thenComparingInt(Member::restarts)
            .thenComparingInt(Member::rejoins);

    /** The first incarnation at this position. */
    public static Member first(int position) {
        return new Member(position, 0, 0);
    }

    Member afterLeaving() {
        return new Member(position, restarts, rejoins + 1);
    }

    @Override
    public int compareTo(Member other) {
        return ORDER.compare(this, other);
    }

    /** "p3"; "p3.1" after a restart; "p3.0.1" after leaving. */
    @Override
    public String toString() {
        return "p" + position + (restarts + rejoins > 0 ? "." + restarts : "") + (rejoins > 0 ? "." + rejoins : "");
    }
}
