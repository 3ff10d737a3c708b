package dev.hustings.topology;

/** The kind of topology that an algorithm assumes. */
public enum Shape {
    /** An oriented ring on which processors send only on {@link Ring#NEXT}. */
    UNIDIRECTIONAL_RING("a unidirectional ring", "ring:8"),
    /** A ring, oriented or not. */
    RING("a ring", "ring:8"),
    MESH("a wrap-around mesh", "mesh:4"),
    /** An oriented ring with any chords: a {@link Circulant}. */
    CHORDAL_RING("a chordal ring", "chordal:16:3,8"),
    /** A complete graph, in which port p of position i leads to position i + p + 1, modulo the size. */
    COMPLETE("a complete graph", "complete:4"),
    ANY("any graph", "mesh:3");

    private final String description;
    private final String example;

    Shape(String description, String example) {
        this.description = description;
        this.example = example;
    }

    public boolean accepts(Topology topology) {
        return switch (this) {
            case UNIDIRECTIONAL_RING ->
                (topology instanceof Ring ring && ring.isOriented())
                        || (topology instanceof StoredGraph graph && graph.isRing());
            case RING -> topology instanceof Ring || UNIDIRECTIONAL_RING.accepts(topology);
            case MESH -> topology instanceof Mesh;
            case CHORDAL_RING ->
                topology instanceof ChordalRing || UNIDIRECTIONAL_RING.accepts(topology) || COMPLETE.accepts(topology);
            case COMPLETE ->
                (topology instanceof ChordalRing ring && ring.isComplete())
                        || (topology instanceof StoredGraph graph && graph.isComplete());
            case ANY -> true;
        };
    }

    /** Whether a processor may send on this port. */
    public boolean sendsOn(int port) {
        return this != UNIDIRECTIONAL_RING || port == Ring.NEXT.index();
    }

    public String description() {
        return description;
    }

    /** A small topology of this shape. */
    public Topology example() {
        return Topology.parse(example);
    }
}
