package dev.hustings.views;

/** One incarnation of a process. A restart makes a new one, and so does leaving. Later incarnations sort later. */
public record Member(int position, int restarts, int rejoins) implements Comparable<Member> {
    /** The first incarnation at this position. */
    public static Member first(int position) {
        return new Member(position, 0, 0);
    }

    Member afterLeaving() {
        return new Member(position, restarts, rejoins + 1);
    }

    @Override
    public int compareTo(Member other) {
        if (position != other.position) {
            return Integer.compare(position, other.position);
        }
        return restarts != other.restarts
                ? Integer.compare(restarts, other.restarts)
                : Integer.compare(rejoins, other.rejoins);
    }

    /** "p3"; "p3.1" after a restart; "p3.0.1" after leaving. */
    @Override
    public String toString() {
        return "p" + position + (restarts + rejoins > 0 ? "." + restarts : "") + (rejoins > 0 ? "." + rejoins : "");
    }
}
