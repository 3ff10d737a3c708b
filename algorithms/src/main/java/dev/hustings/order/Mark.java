package dev.hustings.order;

/** A place in one sender's stream of packets, which starts again from 0 in each incarnation. */
public record Mark(int incarnation, long number) implements Comparable<Mark> {
    static final Mark FIRST = new Mark(0, 0);

    Mark next() {
        return new Mark(incarnation, number + 1);
    }

    /** Whether a packet with this mark may come when {@code expected} is due. A restart ends the old stream. */
    boolean continues(Mark expected) {
        return equals(expected) || (incarnation > expected.incarnation && number == 0);
    }

    boolean isBefore(Mark other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Mark other) {
        return incarnation != other.incarnation
                ? Integer.compare(incarnation, other.incarnation)
                : Long.compare(number, other.number);
    }

    @Override
    public String toString() {
        return incarnation + "." + number;
    }
}
