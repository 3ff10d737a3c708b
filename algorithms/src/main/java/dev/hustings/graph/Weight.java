package dev.hustings.graph;

import dev.hustings.topology.Port;

/**
 * The weight of a link, on which its two ends agree and which no other link shares. It is made of their ids; the port at
 * the higher id tells parallel links apart. The weight of a fragment's core is also the fragment's name.
 */
record Weight(long high, long low, int portAtHigh) implements Comparable<Weight> {
    /** Above every link, since the ids at the ends of a link differ. */
    static final Weight INFINITE = new Weight(Long.MAX_VALUE, Long.MAX_VALUE, 0);

    static Weight of(long id, Port port, long otherId, Port otherPort) {
        return id > otherId ? new Weight(id, otherId, port.index()) : new Weight(otherId, id, otherPort.index());
    }

    boolean isBelow(Weight other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Weight other) {
        if (high != other.high) {
            return Long.compare(high, other.high);
        }
        return low != other.low ? Long.compare(low, other.low) : Integer.compare(portAtHigh, other.portAtHigh);
    }

    @Override
    public String toString() {
        return equals(INFINITE) ? "infinite" : high + "/" + low + "/" + portAtHigh;
    }
}
