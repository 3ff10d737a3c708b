package dev.hustings.decision;

/** A processor's output in a decision task. Values are immutable, with {@code equals}. */
public sealed interface Stance {
    Object value();

    /** The processor takes part, with this value. */
    record Proposed(Object value) implements Stance {}

    record Decided(Object value) implements Stance {}

    /** The processor has restarted, and had decided this before. */
    record Recalled(Object value) implements Stance {}
}
