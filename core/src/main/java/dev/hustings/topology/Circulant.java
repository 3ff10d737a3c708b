package dev.hustings.topology;

/** A topology that looks the same from every position: port p of position i leads to i + offset(p), modulo the size. */
public interface Circulant extends Topology {
    /** How far along the ring this port leads, from 0 to {@code size() - 1}. Meaningless on an unoriented ring. */
    int offset(int port);
}
